import { useLayoutEffect } from 'preact/hooks'
import { selectPlace } from './navigate.ts'
import { useRead } from './table.ts'
import { selection } from './view.ts'

/** When all that is selected is a cell, finds its column chunk and page, for a tab that shows those. */
export function useLocatedCell(): void {
  const { cell } = selection.value
  const isBare = Object.keys(selection.value).length === 1
  const { value: places } = useRead(
    (table, signal) => (cell && isBare ? table.locate(cell.row, cell.column, { signal }) : undefined),
    [cell, isBare],
  )
  useLayoutEffect(() => places?.[0] && selectPlace(places[0]), [places])
}
