import type { PreviewCell, Query, Table } from 'parquet-floorplan'
import { columns, fittedWidths, naturalWidths } from './columns.ts'
import type { Heading } from './query.ts'
import { oneLine, print, terminalWidth, warn } from './terminal.ts'
import { counted } from './text.ts'

/** Text is cut to no less than this to make room for more columns. */
const NARROWEST_TEXT = 16
/** Without a terminal to fit, one long cell would still pad every line. */
const WIDEST_CELL = 200
const MOST_BYTES_PER_CHARACTER = 4
const NAMES_LISTED = 8

/** Whether a part of such a value would be taken for another value. */
const mustBeWhole = ({ kind }: Heading) => kind === 'number' || kind === 'temporal'

function textOf(cell: PreviewCell): string {
  if (cell === null) return 'NULL'
  if (typeof cell === 'string') return cell
  return 'preview' in cell ? `${cell.preview}…` : `(lost: ${cell.lost})`
}

/** Prints a table that fits the terminal, and says which columns did not. Those that are not `whole` may be cut. */
export function printFitted(headings: string[], rows: string[][], whole: boolean[]): void {
  const room = terminalWidth()
  const natural = naturalWidths(headings, rows).map((width) => Math.min(width, room ?? WIDEST_CELL))
  const ofCells = naturalWidths(
    headings.map(() => ''),
    rows,
  )
  const least = natural.map((width, c) => Math.min(width, Math.max(NARROWEST_TEXT, whole[c] ? ofCells[c] : 0)))
  const widths = room === undefined ? natural : fittedWidths(natural, least, room)
  print(columns(headings, rows, widths))

  const hidden = headings.slice(widths.length).map((heading) => oneLine(heading.replace(/^[<>]/, '')))
  const names = hidden.slice(0, NAMES_LISTED).join(', ') + (hidden.length > NAMES_LISTED ? ', …' : '')
  if (hidden.length > 0) warn(`No room for ${counted(hidden.length, 'more column')}: ${names}`)
}

/** Prints the rows of a query for a person. `shown` describes its columns. */
export async function printRows(table: Table, query: Query, shown: Heading[]): Promise<void> {
  const preview = (terminalWidth() ?? WIDEST_CELL) * MOST_BYTES_PER_CHARACTER
  const { rows } = await table.window({ ...query, preview })
  const headings = shown.map(({ name, kind }) => (kind === 'number' ? '>' : '<') + name)
  printFitted(
    headings,
    rows.map((row) => row.map(textOf)),
    shown.map(mustBeWhole),
  )
}
