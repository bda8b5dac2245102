import { computed } from '@preact/signals'
import type { ExportOptions } from 'parquet-floorplan'
import { match, shownColumns, sortKeys } from '../../state/query.ts'
import { anchor, cursor } from '../../state/view.ts'

/** The rectangle between the anchor and the cursor: positions among the rows that match, and columns of the table. */
interface CellRange {
  top: number
  bottom: number
  left: number
  right: number
}

export const selectedRange = computed((): CellRange | undefined => {
  const [a, b] = [cursor.value, anchor.value ?? cursor.value]
  if (!a || !b || Math.max(a.index, b.index) < 0) return undefined
  return {
    top: Math.max(0, Math.min(a.index, b.index)),
    bottom: Math.max(a.index, b.index),
    left: Math.min(a.column, b.column),
    right: Math.max(a.column, b.column),
  }
})

/** The query for what the grid shows, on all its pages, or for a range of that. */
export function queryOf(range?: CellRange): ExportOptions & { columns: number[] } {
  const view = { ...match.value, sort: sortKeys.value, columns: shownColumns.value }
  if (!range) return view
  const columns = view.columns.filter((column) => column >= range.left && column <= range.right)
  return { ...view, columns, offset: range.top, limit: range.bottom - range.top + 1 }
}
