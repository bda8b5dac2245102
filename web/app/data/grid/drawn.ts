import { computed } from '@preact/signals'
import type { Range } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import type { GridColumn } from '../../state/columns.ts'
import { shownColumns } from '../../state/query.ts'
import { useColumns } from '../../state/table.ts'
import { pinnedColumns, rowSize } from '../../state/view.ts'
import { clamp, lastAtMost, sequence } from '../../ui/numbers.ts'
import { pause, useAsync } from '../../ui/useAsync.ts'
import type { Viewport } from '../../ui/useViewport.ts'
import { edges } from './widths.ts'

/** A column in view: its position, and its place among the grid's columns, counting the row numbers as 1. */
export interface DrawnColumn extends GridColumn {
  position: number
  gridIndex: number
  /** It stays in place while the others scroll. */
  isStuck: boolean
}

/** Each holds whole lines of text: one, three or seven. */
const ROW_HEIGHTS = { Short: 26, Medium: 62, Tall: 134 }
/** Columns are drawn, and fetched, this many at a time, so that most frames of a scroll change nothing. */
const COLUMN_STEP = 4
const SPARE_HEIGHT = 1300
const SETTLE_MS = 60
/** Pinned columns past this share of the width scroll with the rest, which could not be seen otherwise. */
const MOST_STUCK = 0.6

export const rowHeight = computed(() => ROW_HEIGHTS[rowSize.value])

export function useDrawnColumns({ left, width }: Viewport): DrawnColumn[] {
  const columns = useColumns()
  const shown = shownColumns.value
  const pinned = shown.findLastIndex((column) => pinnedColumns.value.has(column)) + 1
  const stuck = Math.min(pinned, lastAtMost(edges.value, (width || innerWidth) * MOST_STUCK))
  const stepAt = (x: number) => Math.floor(lastAtMost(edges.value, x) / COLUMN_STEP)
  const first = Math.max(stuck, stepAt(left) * COLUMN_STEP)
  const end = (stepAt(left + (width || innerWidth)) + 1) * COLUMN_STEP
  return useMemo(
    () =>
      [...sequence(0, stuck), ...sequence(first, end)].flatMap((place) => {
        const position = shown[place] ?? -1
        const column = columns[position]
        return column ? { ...column, position, gridIndex: place + 2, isStuck: place < stuck } : []
      }),
    [columns, shown, stuck, first, end],
  )
}

/** The style that keeps a stuck column in its place. */
export const stuckStyle = ({ isStuck, gridIndex }: DrawnColumn) =>
  isStuck ? { left: `calc(var(--gutter) + ${edges.value[gridIndex - 2] ?? 0}px)` } : undefined

/** The rows in view, rounded outwards to `step`, and a step more on each side. */
export function rowsInView({ top, height }: Viewport, rowCount: number, step = 1): Range {
  const first = (Math.floor(top / rowHeight.value / step) - 1) * step
  const end = (Math.ceil((top + (height || innerHeight)) / rowHeight.value / step) + 1) * step
  return [clamp(first, 0, rowCount), clamp(end, 0, rowCount)]
}

/** The rows in view, which fit in a frame, and once `contents` have stopped changing, a good many around them too. */
export function useDrawnRows(viewport: Viewport, rowCount: number, contents: unknown[]): Range {
  const { value: isSettled } = useAsync((signal) => pause(SETTLE_MS, signal).then(() => true), contents)
  return rowsInView(viewport, rowCount, isSettled ? Math.ceil(SPARE_HEIGHT / rowHeight.value) : 1)
}
