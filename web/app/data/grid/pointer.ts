import { moveCursor } from '../../state/navigate.ts'
import { shownColumns } from '../../state/query.ts'
import { type Cursor, cursor } from '../../state/view.ts'
import { selectedRange } from './range.ts'

/** The cell or header under an event. Cells carry no handlers of their own, since there are thousands. */
export function cursorAt({ target }: Event): Cursor | undefined {
  const cell = target instanceof Element ? target.closest('[aria-colindex]') : null
  const column = shownColumns.value[Number(cell?.getAttribute('aria-colindex')) - 2]
  const index = Number(cell?.parentElement?.getAttribute('aria-rowindex')) - 2
  return column === undefined ? undefined : { index, column }
}

function isSelected({ index, column }: Cursor): boolean {
  const range = selectedRange.value
  return !!range && index >= range.top && index <= range.bottom && column >= range.left && column <= range.right
}

export function onCellPressed(event: MouseEvent): void {
  const at = cursorAt(event)
  // The menu of a cell in the selected range is about that range.
  if (at && at.index >= 0 && !(event.button === 2 && isSelected(at))) moveCursor(at, event.shiftKey)
}

export function onCellDraggedOver(event: MouseEvent): void {
  const at = event.buttons === 1 && cursor.value && cursorAt(event)
  if (at && at.index >= 0) moveCursor(at, true)
}
