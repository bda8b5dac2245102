import type { RefObject } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { match, shownColumns, sortKeys } from '../../state/query.ts'
import { type Cursor, cursor, gridSignal, offset } from '../../state/view.ts'
import { scrolledToShow, type Viewport } from '../../ui/useViewport.ts'
import { ROW_HEIGHT } from './drawn.ts'
import { edges, widthOf } from './widths.ts'

const lastLeft = gridSignal(0)

const leftOf = (column: number) => edges.value[shownColumns.value.indexOf(column)] ?? 0

function reveal(grid: HTMLElement, { index, column }: Cursor, gutter: number): void {
  const left = leftOf(column)
  grid.scrollLeft = scrolledToShow(grid.scrollLeft, grid.clientWidth - gutter, left, left + widthOf(column))
  if (index < 0) return
  const top = (index - offset.value) * ROW_HEIGHT
  const height = grid.clientHeight - (grid.firstElementChild?.clientHeight ?? 0) - 1
  grid.scrollTop = scrolledToShow(grid.scrollTop, height, top, top + ROW_HEIGHT)
}

/** A new page starts at its top, the cursor stays in view, and a visit to another tab keeps the columns in place. */
export function useScrolling(
  { current: grid }: RefObject<HTMLElement | null>,
  viewport: Viewport,
  gutter: number,
): void {
  const at = cursor.value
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
    if (grid && at) reveal(grid, at, gutter)
  }, [grid, at, at && leftOf(at.column), viewport.width, viewport.height])
}
