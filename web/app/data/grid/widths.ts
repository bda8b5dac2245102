import { computed } from '@preact/signals'
import type { PreviewCell } from 'parquet-floorplan'
import { labelOf, textOf } from '../../common/cellText.tsx'
import type { GridColumn } from '../../state/columns.ts'
import { opened } from '../../state/document.ts'
import { shownColumns } from '../../state/query.ts'
import { gridSignal } from '../../state/view.ts'
import { font, textWidth } from '../../ui/canvas.ts'
import { clamp } from '../../ui/numbers.ts'
import type { Page } from './pages.ts'

const USUAL_WIDTH = 128
const NARROWEST = 92
const WIDEST = 380
/** A thumbnail or a sparkline takes less room than the text that it stands for. */
const WIDEST_DRAWN = 250
const CHARACTER_WIDTH = 7.3
const CELL_PADDING = 22
const HEADER_PADDING = 42
const NAME_FONT = font(12.5, 600)

const widths = gridSignal<ReadonlyMap<number, number>>(new Map())
const resized = gridSignal<ReadonlySet<number>>(new Set())

// A donor or a corrected guess brings other columns to the same view, and those need fitting again.
let fittedTo: string | undefined
opened.subscribe((current) => {
  const columns = current?.table.columns.map(({ name, type }) => name + type).join() ?? fittedTo
  if (columns !== fittedTo) widths.data.value = new Map()
  fittedTo = columns
})

export const widthOf = (column: number) => widths.value.get(column) ?? USUAL_WIDTH

/** Where each shown column starts, and where the last ends. */
export const edges = computed(() => {
  let edge = 0
  return [0, ...shownColumns.value.map((column) => (edge += widthOf(column)))]
})

export function resize(column: number, width: number): void {
  resized.value = new Set(resized.value).add(column)
  widths.value = new Map(widths.value).set(column, clamp(Math.round(width), 56, 2000))
}

function lengthOf(cell: PreviewCell, labels?: string[]): number {
  const label = labelOf(cell, labels)
  return (textOf(cell)?.length ?? 4) + (label === undefined ? 0 : label.length + 3)
}

/** How many characters a line of a column holds. */
export const charactersIn = (width: number) => (width - CELL_PADDING) / CHARACTER_WIDTH

/** Only printable ASCII is known to take one width a character. */
export const surelyFits = (cell: PreviewCell, width: number) =>
  cell === null || (typeof cell === 'string' && cell.length <= charactersIn(width) && /^[ -~]*$/.test(cell))

/** The second line of a column's header. */
export function typeText({ type = '', alternatives, partition, index }: Partial<GridColumn>): string {
  const note = alternatives ? 'guess' : partition ? 'partition' : index ? 'index' : undefined
  return note ? `${type} (${note})` : type
}

const headingWidth = (column: Partial<GridColumn> = {}) =>
  Math.max(
    textWidth(column.name ?? '', NAME_FONT) + HEADER_PADDING,
    Math.min(typeText(column).length, 22) * 6 + CELL_PADDING,
  )

/** Sizes each column to the first cells seen of it. After that only numbers and times grow, since cut they mislead. */
export function fitWidths(columns: GridColumn[], page: Page): void {
  const mayGrow = (column: number) =>
    !resized.value.has(column) && ['number', 'temporal'].includes(columns[column]?.kind ?? '')
  const loose = [...page.cells].filter(([column]) => !widths.value.has(column) || mayGrow(column))
  const fitted = loose.map(([column, cells]): [number, number] => {
    const least = widths.value.get(column) ?? headingWidth(columns[column])
    const { labels, depicts } = columns[column] ?? {}
    const contents = Math.max(0, ...cells.map((cell) => lengthOf(cell, labels))) * CHARACTER_WIDTH + CELL_PADDING
    const most = depicts === 'bytes' || depicts === 'embedding' ? WIDEST_DRAWN : WIDEST
    return [column, Math.ceil(clamp(Math.max(least, Math.min(contents, most)), NARROWEST, WIDEST))]
  })
  const wider = fitted.filter(([column, width]) => width > (widths.value.get(column) ?? 0))
  if (wider.length > 0) widths.value = new Map([...widths.value, ...wider])
}
