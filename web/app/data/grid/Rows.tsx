import type { PreviewCell } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { labelledText, textOf } from '../../common/cellText.tsx'
import { anchor, cursor, offset, rowSize, search, searchedColumn } from '../../state/view.ts'
import { formatCount } from '../../ui/format.ts'
import { Icon } from '../../ui/Icon.tsx'
import { fromFirstMatch, highlighter } from '../../ui/marks.tsx'
import { sequence } from '../../ui/numbers.ts'
import type { fileFinder } from '../rowFiles.ts'
import type { Gallery } from '../values/gallery.ts'
import { type DrawnColumn, stuckStyle } from './drawn.ts'
import type { Page } from './pages.ts'
import { isInRange, selectedRange } from './range.ts'
import { useRowChanges } from './useRowChanges.ts'
import { charactersIn, surelyFits, widthOf } from './widths.ts'

export const ACTIVE_CELL_ID = 'active-cell'

interface Props {
  page?: Page
  columns: DrawnColumn[]
  /** Rows of the page. */
  first: number
  end: number
  gallery?: Gallery | null
  fileOf?: ReturnType<typeof fileFinder>
}

type Drawn = [classes: string, contents?: ComponentChildren]

/** A wall of hex is not shown while its picture is on the way. */
const isLongHex = (cell: PreviewCell) => typeof cell === 'object' && !!textOf(cell)?.includes('\\x')

/** Gives the function that draws a column's cells. A cell that matches the search shows as text, from its match. */
function drawerOf(column: DrawnColumn, gallery: Props['gallery']) {
  const { position, kind, labels, depicts } = column
  const only = searchedColumn.value
  const found = only === undefined || only === position ? highlighter(search.value) : undefined
  const width = widthOf(position)
  const room = charactersIn(width) * (rowSize.value === 'Short' ? 1 : 2)
  const classes = labels ? 'labelled' : kind

  return (cell: PreviewCell | undefined, row: number): Drawn => {
    if (cell === undefined) return ['pending']
    const text = textOf(cell)
    if (found && text && found.test(text)) {
      const rest = fromFirstMatch(text, found, room)
      return [`${classes} long`, labelledText(typeof cell === 'string' ? rest : { preview: rest }, labels, found)]
    }
    if (depicts && text && gallery !== null) {
      const depicted = gallery?.draw(position, row, text)
      if (depicted) return ['depicted', depicted]
      if (depicted === undefined && depicts === 'bytes' && isLongHex(cell)) return ['pending']
    }
    return [!labels && surelyFits(cell, width) ? classes : `${classes} long`, labelledText(cell, labels)]
  }
}

export function Rows({ page, columns, first, end, gallery, fileOf }: Props) {
  const [start, at] = [offset.value, cursor.value]
  const range = anchor.value && selectedRange.value
  const changes = useRowChanges(page)
  const drawn = columns.map((column) => ({
    ...column,
    cells: page?.cells.get(column.position),
    draw: drawerOf(column, gallery),
    style: stuckStyle(column),
  }))

  return (
    <>
      {sequence(first, end).map((row) => {
        const index = start + row
        const rowNumber = page?.rowNumbers[row]
        const file = rowNumber === undefined ? undefined : fileOf?.(rowNumber)
        return (
          <div
            key={row}
            role="row"
            aria-rowindex={index + 2}
            class={index === at?.index ? 'current' : undefined}
            data-change={changes?.[row]?.change}
          >
            <div role="rowheader" aria-label={rowNumber === undefined ? 'Loading' : undefined}>
              {file && (
                <span class="row-file clip" title={file.path}>
                  <bdi>{file.label}</bdi>{' '}
                </span>
              )}
              {rowNumber === undefined ? '' : formatCount(rowNumber + 1)}
            </div>
            {drawn.map(({ position, owner, gridIndex, cells, draw, style }) => {
              const [classes, contents] = draw(cells?.[row], rowNumber ?? 0)
              const isActive = index === at?.index && position === at.column
              return (
                <div
                  key={position}
                  id={isActive ? ACTIVE_CELL_ID : undefined}
                  role="gridcell"
                  class={style ? `${classes} stuck` : classes}
                  style={style}
                  data-changed={changes?.[row]?.columns.includes(owner) ? '' : undefined}
                  aria-colindex={gridIndex}
                  aria-selected={isActive || isInRange(range, index, position) ? true : undefined}
                >
                  {contents}
                  {isActive && (
                    <span class="cell-menu" title="Cell menu">
                      <Icon name="down" />
                    </span>
                  )}
                </div>
              )
            })}
          </div>
        )
      })}
    </>
  )
}
