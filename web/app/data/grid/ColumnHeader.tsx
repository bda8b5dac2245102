import type { TargetedPointerEvent } from 'preact'
import { useState } from 'preact/hooks'
import { moveColumn } from '../../state/arrange.ts'
import { sortKeys } from '../../state/query.ts'
import { useTable } from '../../state/table.ts'
import { cursor, pinnedColumns } from '../../state/view.ts'
import { formatCount, formatShare } from '../../ui/format.ts'
import { Icon } from '../../ui/Icon.tsx'
import { below } from '../../ui/point.ts'
import { cycleSort } from '../actions.ts'
import { Distribution } from '../Distribution.tsx'
import { asShown, profileOf, showsLengths } from '../profiles.ts'
import { type DrawnColumn, stuckStyle } from './drawn.ts'
import { openHeaderMenu } from './menus.ts'
import { ACTIVE_CELL_ID } from './Rows.tsx'
import { resize, typeText, widthOf } from './widths.ts'

function startResizing(event: TargetedPointerEvent<HTMLElement>, column: number): void {
  const handle = event.currentTarget
  const origin = event.clientX - widthOf(column)
  handle.setPointerCapture(event.pointerId)
  handle.onpointermove = ({ clientX }) => resize(column, clientX - origin)
  handle.onlostpointercapture = () => (handle.onpointermove = null)
}

const DRAGGED_COLUMN = 'application/x-floorplan-column'

/** A header that is dropped on this one takes its place. */
const dropHandlers = (target: number, setOver: (isOver: boolean) => void) => ({
  onDragOver(event: DragEvent) {
    if (!event.dataTransfer?.types.includes(DRAGGED_COLUMN)) return
    event.preventDefault()
    setOver(true)
  },
  onDragLeave: () => setOver(false),
  onDrop(event: DragEvent) {
    const dragged = event.dataTransfer?.getData(DRAGGED_COLUMN)
    setOver(false)
    if (dragged) moveColumn(Number(dragged), target)
  },
})

/** A histogram of one bar says little, so values that are all of one length get a few words instead. */
function Summary({ column }: { column: DrawnColumn }) {
  const isOfLengths = showsLengths(column)
  const profile = profileOf(column.position, isOfLengths).value
  if (!profile || !isOfLengths || profile.min !== profile.max || profile.min === null)
    return <Distribution profile={profile && asShown(profile, column)} prefix={isOfLengths ? 'Length ' : ''} />
  const { min, count, nulls } = profile
  const notes = [
    column.children.length === 0 && `length ${formatCount(Number(min))}`,
    nulls > 0 ? `${formatShare(nulls, count + nulls)} null` : 'no nulls',
  ]
  return <div class="distribution in-words clip">{notes.filter(Boolean).join(', ')}</div>
}

/** Its controls are for the pointer. From the keyboard, the grid's own keys do the same. */
export function ColumnHeader({ column, hasSummary }: { column: DrawnColumn; hasSummary: boolean }) {
  const { position, gridIndex, name, kind, isStuck } = column
  const table = useTable()
  const keys = sortKeys.value
  const rank = keys.findIndex((key) => key.column === position)
  const direction = rank < 0 ? undefined : keys[rank]?.descending ? 'descending' : 'ascending'
  const isActive = cursor.value?.index === -1 && cursor.value.column === position
  const [isDropTarget, setDropTarget] = useState(false)

  return (
    <div
      id={isActive ? ACTIVE_CELL_ID : undefined}
      role="columnheader"
      class={`${kind}${isStuck ? ' stuck' : ''}${isDropTarget ? ' drop-target' : ''}`}
      style={stuckStyle(column)}
      aria-colindex={gridIndex}
      aria-sort={direction}
      {...dropHandlers(position, setDropTarget)}
    >
      <div
        class="column-title"
        title={`${name}\n${typeText(column)}`}
        draggable
        onDragStart={(event) => event.dataTransfer?.setData(DRAGGED_COLUMN, String(position))}
        onClick={(event) => cycleSort(position, event.shiftKey)}
      >
        <div class="column-name clip">{name}</div>
        <div class="column-type">
          {pinnedColumns.value.has(position) && <Icon name="pin" />}
          <span class="clip">{typeText(column)}</span>
          {direction && (
            <span class="column-order" aria-hidden="true">
              {keys.length > 1 && rank + 1}
              <Icon name={direction} />
            </span>
          )}
        </div>
      </div>
      <div
        class="column-menu"
        title="Column menu"
        onClick={(event) => openHeaderMenu(table, position, below(event.currentTarget))}
      >
        <Icon name="down" />
      </div>
      {hasSummary && <Summary column={column} />}
      <div class="column-edge" onPointerDown={(event) => startResizing(event, position)} />
    </div>
  )
}
