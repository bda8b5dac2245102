import { batch } from '@preact/signals'
import { withAll } from '../ui/sets.ts'
import { arrangedColumns, gridColumns, naturalColumns, shownColumns } from './query.ts'
import { anchor, columnOrder, cursor, hiddenColumns, pinnedColumns, unfoldedColumns } from './view.ts'

/** Keeps no more of an order than it takes to tell it from the table's, since a link holds it. */
function setOrder(columns: number[]): void {
  const places = new Map(naturalColumns.value.map((column, place) => [column, place]))
  const placeOf = (i: number) => places.get(columns[i] ?? -1) ?? Infinity
  columnOrder.value = columns.slice(0, columns.findLastIndex((_, i) => placeOf(i) > placeOf(i + 1)) + 1)
}

/** Puts `added` where the first of `removed` is, and pins them if that was pinned. */
function replace(removed: number[], added: number[], refold: () => void): void {
  const [gone, before] = [new Set(removed), arrangedColumns.value]
  const first = before.find((column) => gone.has(column))
  batch(() => {
    refold()
    const isPinned = pinnedColumns.value.has(first ?? -1)
    pinnedColumns.value = withAll(withAll(pinnedColumns.value, removed, false), added, isPinned)
    hiddenColumns.value = withAll(hiddenColumns.value, [...removed, ...added], false)
    setOrder(before.flatMap((column) => (column === first ? added : gone.has(column) ? [] : column)))
    anchor.value = undefined
    if (cursor.value && gone.has(cursor.value.column)) cursor.value = { ...cursor.value, column: added[0] ?? 0 }
  })
}

const childrenOf = (column: number) => gridColumns.value[column]?.children ?? []
const descendantsOf = (column: number): number[] =>
  childrenOf(column).flatMap((child) => [child, ...descendantsOf(child)])

export function unfold(struct: number): void {
  replace([struct], childrenOf(struct), () => (unfoldedColumns.value = withAll(unfoldedColumns.value, [struct], true)))
}

export function fold(struct: number): void {
  const fields = descendantsOf(struct)
  replace(fields, [struct], () => (unfoldedColumns.value = withAll(unfoldedColumns.value, [struct, ...fields], false)))
}

/** Makes sure that the grid has a column, be it hidden or unfolded. */
export function bringBack(column: number): void {
  if (unfoldedColumns.value.has(column)) fold(column)
  if (hiddenColumns.value.has(column)) hiddenColumns.value = withAll(hiddenColumns.value, [column], false)
}

export function setPinned(column: number, isPinned: boolean): void {
  pinnedColumns.value = withAll(pinnedColumns.value, [column], isPinned)
}

/** Moves a column to the place of another, among the pinned ones if that is one of them. */
export function moveColumn(column: number, target: number): void {
  const arranged = arrangedColumns.value
  batch(() => {
    setOrder(arranged.filter((other) => other !== column).toSpliced(arranged.indexOf(target), 0, column))
    setPinned(column, pinnedColumns.value.has(target))
    anchor.value = undefined
  })
}

export const neighbourOf = (column: number, step: 1 | -1) =>
  shownColumns.value[shownColumns.value.indexOf(column) + step]
