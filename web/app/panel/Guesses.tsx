import type { ColumnGuess } from 'parquet-floorplan'
import { useRef } from 'preact/hooks'
import { ColumnCount } from '../health/ColumnCount.tsx'
import { pickDonor } from '../source/Pickers.tsx'
import { corrections, tryReopening } from '../state/document.ts'
import { useOpened } from '../state/table.ts'
import { Button } from '../ui/Button.tsx'
import { Section } from '../ui/facts.tsx'
import { Select } from '../ui/fields.tsx'

/** Renames and retypes the columns that salvage guessed, with the rows in view. */
export function Guesses() {
  // With another shape, what was typed belongs to other columns.
  return <GuessedColumns key={useOpened().table.columns.length} />
}

function GuessedColumns() {
  const { table, settings } = useOpened()
  // A second change may come before the table has been opened again with the first.
  const guesses = useRef(settings.guesses ?? [])
  const correct = async (position: number, change: ColumnGuess) => {
    guesses.current = table.columns.map((_, i) => ({ ...guesses.current[i], ...(i === position && change) }))
    const isTaken = await tryReopening({ guesses: guesses.current })
    if (!isTaken) guesses.current = corrections.value.guesses ?? []
    return isTaken
  }
  const rename = async (position: number, input: HTMLInputElement, name: string) => {
    if (!(await correct(position, { name: input.value || undefined }))) input.value = name
  }

  return (
    <>
      <Section title="Guessed columns">
        <p class="muted">
          Pages hold values, but neither names nor types. Each list offers the types that the bytes could be.
        </p>
        {table.columns.map(
          ({ name, type, alternatives }, position) =>
            alternatives && (
              <div key={position} class="guess">
                <input
                  class="field"
                  aria-label={`Name of column ${position + 1}`}
                  spellcheck={false}
                  defaultValue={name}
                  onChange={(event) => void rename(position, event.currentTarget, name)}
                />
                <Select
                  label={`Type of column ${position + 1}`}
                  options={alternatives.includes(type) ? alternatives : [type, ...alternatives]}
                  value={type}
                  onChange={(chosen) => void correct(position, { type: chosen })}
                />
              </div>
            ),
        )}
      </Section>
      <Section title="Number of columns">
        <ColumnCount count={table.columns.length} />
      </Section>
      <Section title="Or borrow the schema">
        <Button icon="file" onClick={pickDonor}>
          Add a healthy file with the same schema
        </Button>
      </Section>
    </>
  )
}
