import './KeyValue.css'
import type { Overview } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { Stepper } from '../ui/facts.tsx'
import { Fold } from '../ui/Fold.tsx'
import { plural } from '../ui/format.ts'
import { JsonTree } from '../ui/JsonTree.tsx'
import { useKept } from '../ui/kept.tsx'
import { type ColumnNotes, columnNotes } from './conventions.ts'

const ROWS_SHOWN = 25

export function KeyValue({ name, value, overview }: { name: string; value: string | null; overview: Overview }) {
  const notes = useMemo(() => columnNotes(name, value ?? '', overview.schema), [name, value, overview])
  return (
    <section class="section stack">
      <div class="cluster">
        <h3 class="mono">{name || '(no key)'}</h3>
        <span class="muted push">{value === null ? 'no value' : plural(value.length, 'character')}</span>
        {value && (
          <Button icon="copy" label={`Copy the value of ${name}`} onClick={() => copy(value, () => 'the value')} />
        )}
      </div>
      {notes && <Notes label={name} notes={notes} />}
      {value &&
        (notes ? <Fold summary="As stored">{() => <JsonTree text={value} />}</Fold> : <JsonTree text={value} />)}
    </section>
  )
}

/** Its cells wrap, since a nested type or a comment may be long. A heading with nothing under it is left out. */
function Notes({ label, notes }: { label: string; notes: ColumnNotes }) {
  const [offset, setOffset] = useKept('notes', 0)
  const headings = useMemo(
    () => Object.keys(notes[0] ?? {}).filter((heading) => notes.some((row) => row[heading])),
    [notes],
  )
  return (
    <>
      <table class="column-notes" aria-label={label}>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {notes.slice(offset, offset + ROWS_SHOWN).map((row, i) => (
            <tr key={i}>
              {headings.map((heading) => (
                <td key={heading}>{row[heading]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Stepper noun="columns" offset={offset} size={ROWS_SHOWN} total={notes.length} onChange={setOffset} />
    </>
  )
}
