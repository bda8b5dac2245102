import './FilterBox.css'
import { FloorplanError } from 'parquet-floorplan'
import { useMemo, useRef, useState } from 'preact/hooks'
import { requery } from '../../state/navigate.ts'
import { useRead, useTable } from '../../state/table.ts'
import { filter } from '../../state/view.ts'
import { Button } from '../../ui/Button.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { complete, type Completions } from './completions.ts'
import { dropDraft, filterDraft, setDraft } from './draft.ts'
import { lineBreaksOf } from './lineBreaks.ts'

const NONE: Completions = { start: 0, names: [] }

export function FilterBox() {
  const { columns } = useTable()
  const references = useMemo(() => columns.flatMap((column) => column.references), [columns])
  const input = useRef<HTMLInputElement>(null)
  const applied = filter.value
  const draft = filterDraft.value
  const text = draft?.text ?? applied
  const breaks = lineBreaksOf(text)
  const [{ start, names }, setCompletions] = useState(NONE)
  const [marked, setMarked] = useState(-1)

  const offer = (completions: Completions) => {
    setCompletions(completions)
    setMarked(-1)
  }

  // A filter replaces the one in force only once it is known to be valid.
  const { error } = useRead(
    async (table, signal) => {
      if (!draft?.isEntered) return
      const clause = draft.text.trim()
      if (clause) await table.validate(draft.text)
      if (signal.aborted || filterDraft.value !== draft) return
      requery(() => {
        filter.value = clause
        dropDraft()
      })
    },
    [draft],
  )
  const submit = (clause: string) => {
    offer(NONE)
    setDraft(clause, { isEntered: true })
  }
  const insert = (added: string, from?: number) => {
    const field = input.current
    if (!field) return
    const [first, end] = [from ?? field.selectionStart ?? 0, field.selectionEnd ?? 0]
    setDraft(text.slice(0, first) + added + text.slice(end))
    // The field is changed too, which leaves the caret after what was added.
    field.setRangeText(breaks.show(added), first, end, 'end')
    offer(NONE)
  }
  const accept = (name: string) => insert(`${name} `, start)
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData('text').trim() ?? ''
    if (!/[\r\n]/.test(pasted)) return
    event.preventDefault()
    insert(pasted)
  }
  const onKeyDown = (event: KeyboardEvent) => {
    const name = names[event.key === 'Tab' && !event.shiftKey ? Math.max(0, marked) : marked]
    if (event.isComposing) return
    if (name !== undefined && (event.key === 'Enter' || event.key === 'Tab')) accept(name)
    else if (event.key === 'Enter') submit(text)
    else if (event.key === 'Escape' && names.length > 0) offer(NONE)
    else if (event.key === 'ArrowDown' && names.length > 0) setMarked((marked + 1) % names.length)
    else if (event.key === 'ArrowUp' && names.length > 0)
      setMarked((Math.max(0, marked) + names.length - 1) % names.length)
    else return
    event.preventDefault()
  }

  return (
    <div class="filter-box">
      <div class="field">
        <Icon name="filter" />
        <input
          ref={input}
          class="mono"
          role="combobox"
          aria-label="Filter"
          aria-keyshortcuts="f"
          aria-autocomplete="list"
          aria-expanded={names.length > 0}
          aria-controls="filter-names"
          aria-activedescendant={marked >= 0 ? `filter-name-${marked}` : undefined}
          aria-invalid={!!error}
          placeholder="Filter, as in SQL: fare > 10 AND city = 'Oslo'"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={breaks.show(text)}
          onInput={({ currentTarget: { value, selectionStart } }) => {
            setDraft(breaks.read(value))
            offer(complete(value.slice(0, selectionStart ?? 0), references))
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          onBlur={() => setCompletions(NONE)}
        />
        {text.trim() !== applied && <kbd class="muted">Enter</kbd>}
        {(text || applied) && <Button icon="close" label="Clear the filter" onClick={() => submit('')} />}
      </div>
      <ul
        id="filter-names"
        role="listbox"
        aria-label="Columns"
        hidden={names.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {names.map((name, i) => (
          <li
            key={name}
            id={`filter-name-${i}`}
            class="mono clip"
            role="option"
            aria-selected={i === marked}
            onClick={() => accept(name)}
          >
            {name}
          </li>
        ))}
      </ul>
      {error && <Mistake text={text} error={error} />}
    </div>
  )
}

function Mistake({ text, error }: { text: string; error: Error }) {
  const position = error instanceof FloorplanError ? error.position : undefined
  return (
    <div class="filter-mistake" role="alert">
      {position && (
        <pre>
          {text.slice(0, position[0])}
          <mark>{text.slice(...position) || ' '}</mark>
          {text.slice(position[1])}
        </pre>
      )}
      {error.message}
    </div>
  )
}
