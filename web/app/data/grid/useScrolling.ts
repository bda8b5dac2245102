import type { RefObject } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { textOf } from '../../common/cellText.tsx'
import { refsOf } from '../../state/columns.ts'
import { match, searchedColumns, shownColumns, sortKeys } from '../../state/query.ts'
import { useRead } from '../../state/table.ts'
import { type Cursor, cursor, gridSignal, offset, search } from '../../state/view.ts'
import { highlighter } from '../../ui/marks.tsx'
import { scrolledToShow, type Viewport } from '../../ui/useViewport.ts'
import { rowHeight } from './drawn.ts'
import { SEARCHED_BYTES } from './pages.ts'
import { edges, widthOf } from './widths.ts'

const lastLeft = gridSignal(0)

/** The widths at the left that do not scroll. */
interface Margins {
  gutter: number
  stuck: number
}

const leftOf = (column: number) => edges.value[shownColumns.value.indexOf(column)] ?? 0

function reveal(grid: HTMLElement, { index, column }: Cursor, { gutter, stuck }: Margins): void {
  const left = leftOf(column) - stuck
  if (left >= 0)
    grid.scrollLeft = scrolledToShow(grid.scrollLeft, grid.clientWidth - gutter - stuck, left, left + widthOf(column))
  if (index < 0) return
  const top = (index - offset.value) * rowHeight.value
  const height = grid.clientHeight - (grid.firstElementChild?.clientHeight ?? 0) - 1
  grid.scrollTop = scrolledToShow(grid.scrollTop, height, top, top + rowHeight.value)
}

/** The leftmost column in which a row matches the search. The grid may not have fetched that column. */
function useFirstMatch(row: number | undefined): number | undefined {
  const found = highlighter(search.value)
  return useRead(
    async (table, signal) => {
      if (!found || row === undefined) return undefined
      const searched = new Set(searchedColumns.value)
      const columns = shownColumns.value.filter((column) => searched.has(column))
      const query = { offset: row, limit: 1, columns: refsOf(table, columns), preview: SEARCHED_BYTES, signal }
      const [cells = []] = (await table.window(query)).rows
      return columns[cells.findIndex((cell) => found.test(textOf(cell) ?? ''))]
    },
    [match.value, row],
  ).value
}

/**
 * A new page starts at its top, the cursor stays in view, a search goes to its first match, and a visit to another tab
 * keeps the columns in place. `firstRow` is the number of the first row that matches, while that is on the page.
 */
export function useScrolling(
  { current: grid }: RefObject<HTMLElement | null>,
  viewport: Viewport,
  margins: Margins,
  firstRow: number | undefined,
): void {
  const at = cursor.value
  const matched = useFirstMatch(firstRow)
  const lastHeight = useRef(rowHeight.value)
  useLayoutEffect(() => {
    if (grid) grid.scrollLeft = lastLeft.value
  }, [grid])
  useLayoutEffect(() => {
    if (grid) lastLeft.value = grid.scrollLeft
  }, [viewport.left])
  useLayoutEffect(() => {
    if (grid && viewport.top > 0) grid.scrollTop = 0
  }, [offset.value, match.value, sortKeys.value])
  useLayoutEffect(() => {
    if (grid && lastHeight.current !== rowHeight.value)
      grid.scrollTop = (viewport.top * rowHeight.value) / lastHeight.current
    lastHeight.current = rowHeight.value
  }, [rowHeight.value])
  useLayoutEffect(() => {
    if (grid && at) reveal(grid, at, margins)
  }, [grid, at, at && leftOf(at.column), viewport.width, viewport.height, rowHeight.value])
  useLayoutEffect(() => {
    if (grid && matched !== undefined) reveal(grid, { index: -1, column: matched }, margins)
  }, [matched, matched !== undefined && leftOf(matched) + widthOf(matched)])
}
