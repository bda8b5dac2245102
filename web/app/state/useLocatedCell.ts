import type { CellPlace, Table } from 'parquet-floorplan'
import { useLayoutEffect } from 'preact/hooks'
import { gridColumnsOf } from './columns.ts'
import { selectPlace } from './navigate.ts'
import { useRead } from './table.ts'
import { selection } from './view.ts'

/** Where a cell of the grid is stored. That of a struct's field is in only some of its column's leaves. */
export async function placesOf(table: Table, row: number, column: number, signal: AbortSignal): Promise<CellPlace[]> {
  const { owner = column, name, parent } = gridColumnsOf(table)[column] ?? {}
  const places = await table.locate(row, owner, { signal })
  return parent === undefined ? places : places.filter(({ path }) => `${path}.`.startsWith(`${name}.`))
}

/** When all that is selected is a cell, finds its column chunk and page, for a tab that shows those. */
export function useLocatedCell(): void {
  const { cell } = selection.value
  const isBare = Object.keys(selection.value).length === 1
  const { value: places } = useRead(
    (table, signal) => (cell && isBare ? placesOf(table, cell.row, cell.shown, signal) : undefined),
    [cell, isBare],
  )
  useLayoutEffect(() => places?.[0] && selectPlace(places[0]), [places])
}
