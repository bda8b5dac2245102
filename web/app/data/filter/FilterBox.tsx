import './FilterBox.css'
import { FloorplanError } from 'parquet-floorplan'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { requery } from '../../state/navigate.ts'
import { useRead, useTable } from '../../state/table.ts'
import { filter } from '../../state/view.ts'
import { Button } from '../../ui/Button.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { complete, type Completions } from './completions.ts'

const NONE: Completions = { start: 0, names: [] }

export function FilterBox() {
  const { columns } = useTable()
  const references = useMemo(() => columns.flatMap((column) => column.references), [columns])
  const input = useRef<HTMLInputElement>(null)
  const applied = filter.value
  const [text, setText] = useState(applied)
  const [submitted, setSubmitted] = useState<{ text: string }>()
  const [{ start, names }, setCompletions] = useState(NONE)
  const [marked, setMarked] = useState(-1)

  const offer = (completions: Completions) => {
    setCompletions(completions)
    setMarked(-1)
    setSubmitted(undefined)
  }
  useLayoutEffect(() => {
    setText(applied)
    offer(NONE)
  }, [applied])

  // A filter replaces the one in force only once it is known to be valid.
  const { error } = useRead(
    async (table, signal) => {
      if (!submitted) return
      const clause = submitted.text.trim()
      if (clause) await table.validate(submitted.text)
      if (!signal.aborted) requery(() => (filter.value = clause))
    },
    [submitted],
  )
  const submit = (clause: string) => {
    offer(NONE)
    setText(clause)
    setSubmitted({ text: clause })
  }
  const accept = (name: string) => {
    const field = input.current
    field?.setRangeText(`${name} `, start, field.selectionStart ?? start, 'end')
    setText(field?.value ?? text)
    offer(NONE)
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
          value={text}
          onInput={({ currentTarget: { value, selectionStart } }) => {
            setText(value)
            offer(complete(value.slice(0, selectionStart ?? 0), references))
          }}
          onKeyDown={onKeyDown}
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
