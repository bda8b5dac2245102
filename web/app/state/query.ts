import { computed } from '@preact/signals'
import type { Match } from 'parquet-floorplan'
import { sequence } from '../ui/numbers.ts'
import { opened } from './document.ts'
import { statisticsAreWrong } from './health.ts'
import { filter, hiddenColumns, search, searchedColumn, sort } from './view.ts'

const columnCount = computed(() => opened.value?.table.columns.length ?? 0)

/** Positions in the table. */
export const shownColumns = computed(() => {
  const hidden = hiddenColumns.value
  return sequence(0, columnCount.value).filter((column) => !hidden.has(column))
})

/** Without any column that a link names, or that a reloaded file had, and this table lacks. */
export const sortKeys = computed(() => sort.value.filter(({ column }) => column < columnCount.value))

const filterIsInDoubt = computed(() => filter.value !== '' && statisticsAreWrong.value)

/** Which rows are shown. It is a new object exactly when they may have changed. */
export const match = computed((): Match => {
  const searched = () => (searchedColumn.value === undefined ? shownColumns.value : [searchedColumn.value])
  return {
    ...(filter.value && { filter: filter.value }),
    ...(search.value && { search: search.value, searchColumns: searched() }),
    ...(filterIsInDoubt.value && { prune: false }),
  }
})
