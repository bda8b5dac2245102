import { moveCursor } from '../../state/navigate.ts'
import { shownColumns } from '../../state/query.ts'
import { type Cursor, cursor, panel } from '../../state/view.ts'
import { isInRange, selectedRange } from './range.ts'

/**
 * The cell or header under an event. Cells carry no handlers of their own, since there are thousands. A row's number
 * stands for the row's cell in the cursor's column.
 */
export function cursorAt({ target }: Event): Cursor | undefined {
  const cell = target instanceof Element ? target.closest('[role=row] > *') : null
  if (!cell) return undefined
  const place = cell.getAttribute('aria-colindex')
  const column = place ? shownColumns.value[Number(place) - 2] : (cursor.value?.column ?? shownColumns.value[0])
  const index = Number(cell.parentElement?.getAttribute('aria-rowindex')) - 2
  return column === undefined ? undefined : { index, column }
}

const isSelected = ({ index, column }: Cursor) => isInRange(selectedRange.value, index, column)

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
  onClick({ target }: MouseEvent) {
    // The details are where an attachment is enlarged, played or saved.
    if (target instanceof Element && target.closest('.attachment') && panel.value !== 'Row') panel.value = 'Cell'
  },
  onDblClick(event: MouseEvent) {
    if (bodyCellAt(event)) panel.value = 'Cell'
  },
}
