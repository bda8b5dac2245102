import { signal } from '@preact/signals'
import type { Match } from 'parquet-floorplan'
import { sequence } from '../ui/numbers.ts'
import { type Opened, opened } from './document.ts'
import { statisticsAreWrong } from './health.ts'
import { filter, gridComputed, hiddenColumns, search, searchedColumn, sort } from './view.ts'

/** The last query's result, as if it were a file that was opened. */
export const openedResult = signal<Opened>()

/** What a grid shows. */
export const shown = gridComputed((grid) => (grid === 'data' ? opened : openedResult).value)

const columnCount = gridComputed((grid) => shown[grid].value?.table.columns.length ?? 0)

/** Positions in the table. */
export const shownColumns = gridComputed((grid) => {
  const hidden = hiddenColumns[grid].value
  return sequence(0, columnCount[grid].value).filter((column) => !hidden.has(column))
})

/** Without any column that a link names, or that a reloaded file had, and this table lacks. */
export const sortKeys = gridComputed((grid) =>
  sort[grid].value.filter(({ column }) => column < columnCount[grid].value),
)

const filterIsInDoubt = gridComputed((grid) => grid === 'data' && filter.data.value !== '' && statisticsAreWrong.value)

/** Which rows are shown. It is a new object exactly when they may have changed. */
export const match = gridComputed((grid): Match => {
  const [condition, text] = [filter[grid].value, search[grid].value]
  const searched = () => {
    const only = searchedColumn[grid].value
    return only === undefined ? shownColumns[grid].value : [only]
  }
  return {
    ...(condition && { filter: condition }),
    ...(text && { search: text, searchColumns: searched() }),
    ...(filterIsInDoubt[grid].value && { prune: false }),
  }
})
