import { moveCursor } from '../../state/navigate.ts'
import { shownColumns } from '../../state/query.ts'
import { type Cursor, cursor, panel } from '../../state/view.ts'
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

function bodyCellAt(event: Event): Cursor | undefined {
  const at = cursorAt(event)
  return at && at.index >= 0 ? at : undefined
}

let isDragging = false

export const CELL_POINTER_HANDLERS = {
  onMouseDown(event: MouseEvent) {
    const at = bodyCellAt(event)
    isDragging = at !== undefined
    // The menu of a cell in the selected range is about that range.
    if (at && !(event.button === 2 && isSelected(at))) moveCursor(at, event.shiftKey)
  },
  onMouseMove(event: MouseEvent) {
    isDragging &&= event.buttons === 1
    const at = isDragging && bodyCellAt(event)
    if (at && (at.index !== cursor.value?.index || at.column !== cursor.value.column)) moveCursor(at, true)
  },
  onDblClick(event: MouseEvent) {
    if (bodyCellAt(event)) panel.value = 'Cell'
  },
}
