import { computed } from '@preact/signals'
import type { ColumnRef, ExportOptions } from 'parquet-floorplan'
import { gridColumns, match, shownColumns, sortOrder } from '../../state/query.ts'
import { anchor, cursor } from '../../state/view.ts'

/** The rectangle between the anchor and the cursor: positions among the rows that match, and the columns in it. */
interface CellRange {
  top: number
  bottom: number
  columns: ReadonlySet<number>
}

export const selectedRange = computed((): CellRange | undefined => {
  const [a, b] = [cursor.value, anchor.value ?? cursor.value]
  if (!a || !b || Math.max(a.index, b.index) < 0) return undefined
  const places = [a, b].map(({ column }) => shownColumns.value.indexOf(column)).filter((place) => place >= 0)
  return {
    top: Math.max(0, Math.min(a.index, b.index)),
    bottom: Math.max(a.index, b.index),
    columns: new Set(shownColumns.value.slice(Math.min(...places), Math.max(...places) + 1)),
  }
})

export const isInRange = (range: CellRange | undefined, index: number, column: number) =>
  !!range && index >= range.top && index <= range.bottom && range.columns.has(column)

/** The query for what the grid shows, on all its pages, or for a range of that. */
export function queryOf(range?: CellRange): ExportOptions & { columns: ColumnRef[] } {
  const columns = [...(range?.columns ?? shownColumns.value)].map((column) => gridColumns.value[column]?.ref ?? column)
  const view = { ...match.value, sort: sortOrder.value, columns }
  return range ? { ...view, offset: range.top, limit: range.bottom - range.top + 1 } : view
}
