import type { Column, Range } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { shownColumns } from '../../state/query.ts'
import { useTable } from '../../state/table.ts'
import { clamp, lastAtMost } from '../../ui/numbers.ts'
import { pause, useAsync } from '../../ui/useAsync.ts'
import type { Viewport } from '../../ui/useViewport.ts'
import { edges } from './widths.ts'

/** A column in view: its place in the table, and among the grid's columns, counting the row numbers as 1. */
export interface DrawnColumn extends Column {
  position: number
  gridIndex: number
}

export const ROW_HEIGHT = 26
/** Columns are drawn, and fetched, this many at a time, so that most frames of a scroll change nothing. */
const COLUMN_STEP = 4
const ROW_STEP = 50
const SETTLE_MS = 60

export function useDrawnColumns({ left, width }: Viewport): DrawnColumn[] {
  const { columns } = useTable()
  const shown = shownColumns.value
  const stepAt = (x: number) => Math.floor(lastAtMost(edges.value, x) / COLUMN_STEP)
  const first = stepAt(left) * COLUMN_STEP
  const end = (stepAt(left + (width || innerWidth)) + 1) * COLUMN_STEP
  return useMemo(
    () =>
      shown.slice(first, end).flatMap((position, i) => {
        const column = columns[position]
        return column ? { ...column, position, gridIndex: first + i + 2 } : []
      }),
    [columns, shown, first, end],
  )
}

/** The rows in view, which fit in a frame, and once `contents` have stopped changing, a good many around them too. */
export function useDrawnRows({ top, height }: Viewport, rowCount: number, contents: unknown[]): Range {
  const { value: isSettled } = useAsync((signal) => pause(SETTLE_MS, signal).then(() => true), contents)
  const step = isSettled ? ROW_STEP : 1
  const first = (Math.floor(top / ROW_HEIGHT / step) - 1) * step
  const end = (Math.ceil((top + (height || innerHeight)) / ROW_HEIGHT / step) + 1) * step
  return [clamp(first, 0, rowCount), clamp(end, 0, rowCount)]
}
