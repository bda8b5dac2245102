import type { Overview } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { Fold } from '../ui/Fold.tsx'
import { plural } from '../ui/format.ts'
import { JsonTree } from '../ui/JsonTree.tsx'
import { ListTable } from '../ui/ListTable.tsx'
import { arrowNotes, type ColumnNotes, columnNotes } from './conventions.ts'

export function KeyValue({ name, value, overview }: { name: string; value: string | null; overview: Overview }) {
  const notes = useMemo(
    () => (name === 'ARROW:schema' ? arrowNotes(overview.schema) : columnNotes(name, value ?? '')),
    [name, value, overview],
  )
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

function Notes({ label, notes: { headings, rows } }: { label: string; notes: ColumnNotes }) {
  const columns = headings.map((title, i) => ({
    title,
    width: title === 'Nullable' ? 66 : 130,
    cell: (row: string[]) => <span title={row[i]}>{row[i]}</span>,
  }))
  return <ListTable label={label} items={rows} columns={columns} />
}
