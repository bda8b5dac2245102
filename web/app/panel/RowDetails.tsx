import { useState } from 'preact/hooks'
import { cellText } from '../common/cellText.tsx'
import { isLost } from '../state/causes.ts'
import { moveCursor } from '../state/navigate.ts'
import { shownColumns } from '../state/query.ts'
import { useRead, useTable } from '../state/table.ts'
import { cursor, panel } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { Section, Stepper } from '../ui/facts.tsx'
import { formatCount } from '../ui/format.ts'
import { Await } from '../ui/states.tsx'

const FIELDS_SHOWN = 100
const PREVIEW_BYTES = 400

export function RowDetails({ row }: { row: number }) {
  const table = useTable()
  const shown = shownColumns.value
  const [first, setFirst] = useState(0)
  const columns = shown.slice(first, first + FIELDS_SHOWN)
  const answer = useRead(
    (_, signal) => table.window({ offset: row, limit: 1, columns, preview: PREVIEW_BYTES, signal }),
    [row, shown, first],
  )
  const copyRow = () => {
    const isWhole = !answer.value?.rows[0]?.some(isLost)
    const json = table.export({ format: 'jsonl', offset: row, limit: 1, columns: shown, partial: !isWhole })
    copy(new Response(json).text(), () => 'the row as JSON')
  }
  const showCell = (column: number) => {
    if (cursor.value) moveCursor({ index: cursor.value.index, column })
    panel.value = 'Cell'
  }

  return (
    <>
      <Section
        title={`Row ${formatCount(row + 1)}`}
        action={
          <Button icon="copy" onClick={copyRow}>
            Copy as JSON
          </Button>
        }
      >
        <Stepper noun="columns" offset={first} size={FIELDS_SHOWN} total={shown.length} onChange={setFirst} />
      </Section>
      <Await answer={answer}>
        {({ rows: [cells] }) => (
          <ul class="row-fields">
            {columns.map((column, i) => (
              <li key={column}>
                <button onClick={() => showCell(column)}>
                  <span class="muted">{table.columns[column]?.name}</span>{' '}
                  <span class="mono">{cellText(cells?.[i])}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Await>
    </>
  )
}
