import type { Table } from 'parquet-floorplan'
import { moveColumn, neighbourOf } from '../../state/arrange.ts'
import { moveCursor } from '../../state/navigate.ts'
import { shownColumns } from '../../state/query.ts'
import { lastIndex } from '../../state/scan.ts'
import { type Cursor, cursor, offset, pageSize, panel } from '../../state/view.ts'
import { clamp } from '../../ui/numbers.ts'
import { cycleSort } from '../actions.ts'
import { copyRange } from './copyRange.ts'
import { resize, widthOf } from './widths.ts'

const RESIZE_STEP = 24

/** Up from a page's first row is the header, and down from the header is that row again. */
function destination(event: KeyboardEvent, { index, column }: Cursor, screenful: number): Cursor | undefined {
  const shown = shownColumns.value
  const isFar = event.ctrlKey || event.metaKey
  const across = (step: number) => ({
    index,
    column: shown[clamp(shown.indexOf(column) + step, 0, shown.length - 1)] ?? column,
  })
  const down = (step: number) => {
    const from = index < 0 ? offset.value - 1 : index
    return { index: Math.min(Math.max(0, from + step), lastIndex.value), column }
  }
  const moves: Record<string, (() => Cursor) | undefined> = {
    ArrowLeft: () => across(-1),
    ArrowRight: () => across(1),
    ArrowUp: () => (index <= offset.value && !event.shiftKey ? { index: -1, column } : down(-1)),
    ArrowDown: () => down(1),
    PageUp: () => down(-screenful),
    PageDown: () => down(screenful),
    Home: () => (isFar ? down(-Infinity) : across(-Infinity)),
    End: () => (isFar ? down(Infinity) : across(Infinity)),
  }
  return moves[event.key]?.()
}

function selectPage(): void {
  const shown = shownColumns.value
  moveCursor({ index: Math.min(offset.value + pageSize.value - 1, lastIndex.value), column: shown.at(-1) ?? 0 })
  moveCursor({ index: offset.value, column: shown[0] ?? 0 }, true)
}

function shift(column: number, step: 1 | -1): void {
  const neighbour = neighbourOf(column, step)
  if (neighbour !== undefined) moveColumn(column, neighbour)
}

interface Context {
  table: Table
  /** How many rows fit in view. */
  screenful: number
  openMenu: (at: Cursor) => void
}

export function onGridKey(event: KeyboardEvent, { table, screenful, openMenu }: Context): void {
  const first = { index: Math.min(offset.value, lastIndex.value), column: shownColumns.value[0] ?? 0 }
  const at = cursor.value ?? first
  const to = event.altKey ? undefined : destination(event, at, screenful)
  const commands: Record<string, (() => void) | undefined> =
    event.ctrlKey || event.metaKey
      ? { c: () => copyRange(table), a: selectPage }
      : {
          Enter: () => (at.index < 0 ? cycleSort(at.column, event.shiftKey) : (panel.value = 'Cell')),
          Escape: () => (panel.value = undefined),
          m: () => openMenu(at),
          '<': () => shift(at.column, -1),
          '>': () => shift(at.column, 1),
          '+': () => resize(at.column, widthOf(at.column) + RESIZE_STEP),
          '-': () => resize(at.column, widthOf(at.column) - RESIZE_STEP),
        }
  const command = commands[event.key]
  if (!to && !command) return
  event.preventDefault()
  // The first key pressed in the grid brings the cursor into it.
  if (!cursor.value) moveCursor(first)
  else if (to) moveCursor(to, event.shiftKey)
  command?.()
}
