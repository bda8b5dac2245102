import { signal } from '@preact/signals'
import type { Match, Sort } from 'parquet-floorplan'
import { sequence } from '../ui/numbers.ts'
import { gridColumnsOf } from './columns.ts'
import { type Opened, opened } from './document.ts'
import { statisticsAreWrong } from './health.ts'
import {
  columnOrder,
  filter,
  gridComputed,
  hiddenColumns,
  pinnedColumns,
  search,
  searchedColumn,
  sort,
  unfoldedColumns,
} from './view.ts'

/** The last query's result, as if it were a file that was opened. */
export const openedResult = signal<Opened>()
/** The same for the last comparison's changed rows. */
export const openedChanges = signal<Opened>()

/** What a grid shows. */
export const shown = gridComputed(
  (grid) => ({ data: opened, result: openedResult, changes: openedChanges })[grid].value,
)

export const gridColumns = gridComputed((grid) => {
  const table = shown[grid].value?.table
  return table ? gridColumnsOf(table) : []
})

/** The columns in the table's order, with each unfolded struct's fields in its place. */
export const naturalColumns = gridComputed((grid) => {
  const [all, unfolded] = [gridColumns[grid].value, unfoldedColumns[grid].value]
  const expand = (column: number): number[] => {
    const children = all[column]?.children ?? []
    return unfolded.has(column) && children.length > 0 ? children.flatMap(expand) : [column]
  }
  return sequence(0, shown[grid].value?.table.columns.length ?? 0).flatMap(expand)
})

/** The same from left to right, with the hidden ones. */
export const arrangedColumns = gridComputed((grid) => {
  const [natural, pinned] = [new Set(naturalColumns[grid].value), pinnedColumns[grid].value]
  const ordered = [...new Set([...columnOrder[grid].value.filter((column) => natural.has(column)), ...natural])]
  return [...ordered.filter((column) => pinned.has(column)), ...ordered.filter((column) => !pinned.has(column))]
})

export const shownColumns = gridComputed((grid) => {
  const hidden = hiddenColumns[grid].value
  return arrangedColumns[grid].value.filter((column) => !hidden.has(column))
})

/** Without any column that a link names, and this table lacks. */
export const sortKeys = gridComputed((grid) =>
  sort[grid].value.filter(({ column }) => column < gridColumns[grid].value.length),
)

/** The same as the library takes them. */
export const sortOrder = gridComputed((grid): Sort =>
  sortKeys[grid].value.map((key) => ({ ...key, column: gridColumns[grid].value[key.column]?.ref ?? key.column })),
)

export const searchedColumns = gridComputed((grid) => {
  const [only, hidden] = [searchedColumn[grid].value, hiddenColumns[grid].value]
  return only === undefined ? naturalColumns[grid].value.filter((column) => !hidden.has(column)) : [only]
})

const filterIsInDoubt = gridComputed((grid) => grid === 'data' && filter.data.value !== '' && statisticsAreWrong.value)

/** Which rows are shown. It is a new object exactly when they may have changed. */
export const match = gridComputed((grid): Match => {
  const [condition, text] = [filter[grid].value, search[grid].value]
  const searched = () => searchedColumns[grid].value.map((column) => gridColumns[grid].value[column]?.ref ?? column)
  return {
    ...(condition && { filter: condition }),
    ...(text && { search: text, searchColumns: searched() }),
    ...(filterIsInDoubt[grid].value && { prune: false }),
  }
})
