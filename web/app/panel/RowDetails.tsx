import type { PreviewCell } from 'parquet-floorplan'
import { useMemo, useState } from 'preact/hooks'
import { labelledText } from '../common/cellText.tsx'
import { fileFinder } from '../data/rowFiles.ts'
import { zoned } from '../data/zones.ts'
import { isLost } from '../state/causes.ts'
import { type GridColumn, refsOf } from '../state/columns.ts'
import { moveCursor } from '../state/navigate.ts'
import { shownColumns } from '../state/query.ts'
import { lastIndex } from '../state/scan.ts'
import { useColumns, useRead, useTable } from '../state/table.ts'
import { cursor, panel, search } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { Section, Stepper } from '../ui/facts.tsx'
import { formatCount } from '../ui/format.ts'
import { highlighter } from '../ui/marks.tsx'
import { Await } from '../ui/states.tsx'
import { fileNameOf, InFull, useDepiction } from './useDepiction.ts'

const FIELDS_SHOWN = 100
const PREVIEW_BYTES = 400
const IN_A_ROW = { limit: 24, preview: 2000 }

function RowStepper() {
  const at = cursor.value
  if (!at || at.index < 0) return null
  const step = (by: number) => () => moveCursor({ ...at, index: at.index + by })
  return (
    <>
      <Button icon="up" label="Previous row" shortcut="k" disabled={at.index === 0} onClick={step(-1)} />
      <Button icon="down" label="Next row" shortcut="j" disabled={at.index >= lastIndex.value} onClick={step(1)} />
    </>
  )
}

export function RowDetails({ row }: { row: number }) {
  const [table, described] = [useTable(), useColumns()]
  const shown = shownColumns.value
  const [first, setFirst] = useState(0)
  const columns = shown.slice(first, first + FIELDS_SHOWN)
  const fileOf = useMemo(() => (table.files.length > 1 ? fileFinder(table) : undefined), [table])
  const answer = useRead(
    (_, signal) =>
      table.window({ offset: row, limit: 1, columns: refsOf(table, columns), preview: PREVIEW_BYTES, signal }),
    [row, shown, first],
  )
  const copyRow = () => {
    const isWhole = !answer.value?.rows[0]?.some(isLost)
    const json = table.export({
      format: 'jsonl',
      offset: row,
      limit: 1,
      columns: refsOf(table, shown),
      partial: !isWhole,
    })
    copy(new Response(json).text(), () => 'the row as JSON')
  }
  const action = (
    <>
      <RowStepper />
      <Button icon="copy" onClick={copyRow}>
        Copy as JSON
      </Button>
    </>
  )

  return (
    <>
      <Section title={`Row ${formatCount(row + 1)}`} action={action}>
        {fileOf && <p class="muted row-path">{fileOf(row)?.path}</p>}
        <Stepper noun="columns" offset={first} size={FIELDS_SHOWN} total={shown.length} onChange={setFirst} />
      </Section>
      <Await answer={answer}>
        {({ rows: [cells] }) => (
          <ul class="row-fields">
            {columns.map((position, i) => {
              const column = described[position]
              return column && <Field key={position} row={row} position={position} column={column} cell={cells?.[i]} />
            })}
          </ul>
        )}
      </Await>
    </>
  )
}

function Field({
  row,
  position,
  column,
  cell,
}: {
  row: number
  position: number
  column: GridColumn
  cell?: PreviewCell
}) {
  const { value: depiction, error } = useDepiction(row, column, IN_A_ROW)
  const found = highlighter(search.value)
  const hasText = depiction === null || !!error || !!depiction?.strokes
  const showCell = () => {
    if (cursor.value) moveCursor({ index: cursor.value.index, column: position })
    panel.value = 'Cell'
  }
  return (
    <li>
      <button onClick={showCell}>
        <span class="muted">{column.name}</span>{' '}
        {hasText && <span class="mono">{labelledText(zoned(column)(cell), column.labels, found)}</span>}
      </button>
      {depiction && <InFull depiction={depiction} name={fileNameOf(column, row)} />}
    </li>
  )
}
