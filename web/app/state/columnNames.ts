import { batch, effect, untracked } from '@preact/signals'
import type { Table } from 'parquet-floorplan'
import { gridColumnsOf } from './columns.ts'
import { opened } from './document.ts'
import * as view from './view.ts'

/** The names of the columns at the positions that the view holds: those of the last table, or those that a link gave. */
export const columnNames = view.viewSignal<ReadonlyMap<number, string>>(new Map())

/** A name that repeats gets a number. A guessed column can be renamed, so it goes by its position. */
function uniqueNames(table: Table): string[] {
  const counts = new Map<string, number>()
  return gridColumnsOf(table).map(({ name, alternatives }, position) => {
    const count = (counts.get(name) ?? 0) + 1
    counts.set(name, count)
    return alternatives ? `#${position + 1}` : count > 1 ? `${name}#${count}` : name
  })
}

/** `moved` gives a column's new position, or nothing for one that is gone. */
function renumber(moved: (column: number) => number[]): void {
  for (const { data } of [view.hiddenColumns, view.unfoldedColumns, view.pinnedColumns])
    data.value = new Set([...data.value].flatMap(moved))
  const keep = <T extends { column: number }>(item: T) => moved(item.column).map((column) => ({ ...item, column }))
  for (const { data } of [view.cursor, view.anchor]) data.value &&= keep(data.value)[0]
  view.columnOrder.data.value = view.columnOrder.data.value.flatMap(moved)
  view.sort.data.value = view.sort.data.value.flatMap(keep)
  const searched = view.searchedColumn.data
  if (searched.value !== undefined) searched.value = moved(searched.value)[0]
}

/** A file that is read again may have gained, lost or moved columns. The view follows them by name. */
function followNames(table: Table): void {
  const [before, names] = [columnNames.value, uniqueNames(table)]
  const positions = new Map(names.map((name, position) => [name, position]))
  const moved = (column: number) => {
    const name = before.get(column)
    const position = name === undefined ? column : positions.get(name)
    return position === undefined ? [] : [position]
  }
  batch(() => {
    if ([...before].some(([position, name]) => names[position] !== name)) renumber(moved)
    columnNames.value = new Map(names.entries())
  })
}

effect(() => {
  const table = opened.value?.table
  if (table) untracked(() => followNames(table))
})
