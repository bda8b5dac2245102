import { cellText, highlighter } from '../../common/cellText.tsx'
import { anchor, cursor, offset, search, searchedColumn } from '../../state/view.ts'
import { formatCount } from '../../ui/format.ts'
import { sequence } from '../../ui/numbers.ts'
import type { DrawnColumn } from './drawn.ts'
import type { Page } from './pages.ts'
import { selectedRange } from './range.ts'
import { surelyFits, widthOf } from './widths.ts'

export const ACTIVE_CELL_ID = 'active-cell'

interface Props {
  page?: Page
  columns: DrawnColumn[]
  /** Rows of the page. */
  first: number
  end: number
}

export function Rows({ page, columns, first, end }: Props) {
  const [start, at, only] = [offset.value, cursor.value, searchedColumn.value]
  const range = anchor.value && selectedRange.value
  const found = highlighter(search.value)
  const cells = columns.map(({ position }) => page?.cells.get(position))
  const widths = columns.map(({ position }) => widthOf(position))

  return (
    <>
      {sequence(first, end).map((row) => {
        const index = start + row
        const rowNumber = page?.rowNumbers[row]
        const isRowInRange = range && index >= range.top && index <= range.bottom
        return (
          <div key={row} role="row" aria-rowindex={index + 2} class={index === at?.index ? 'current' : undefined}>
            <div role="rowheader" aria-label={rowNumber === undefined ? 'Loading' : undefined}>
              {rowNumber === undefined ? '' : formatCount(rowNumber + 1)}
            </div>
            {columns.map(({ position, gridIndex, kind }, i) => {
              const cell = cells[i]?.[row]
              const isActive = index === at?.index && position === at.column
              const isSelected = isActive || (isRowInRange && position >= range.left && position <= range.right)
              return (
                <div
                  key={position}
                  id={isActive ? ACTIVE_CELL_ID : undefined}
                  role="gridcell"
                  class={cell === undefined ? 'pending' : surelyFits(cell, widths[i] ?? 0) ? kind : `${kind} long`}
                  aria-colindex={gridIndex}
                  aria-selected={isSelected ? true : undefined}
                >
                  {cellText(cell, only === undefined || only === position ? found : undefined)}
                </div>
              )
            })}
          </div>
        )
      })}
    </>
  )
}
