import type { TargetedPointerEvent } from 'preact'
import { sortKeys } from '../../state/query.ts'
import { useTable } from '../../state/table.ts'
import { cursor } from '../../state/view.ts'
import { Icon } from '../../ui/Icon.tsx'
import { below } from '../../ui/point.ts'
import { cycleSort } from '../actions.ts'
import { Distribution } from '../Distribution.tsx'
import { profileOf, showsLengths } from '../profiles.ts'
import type { DrawnColumn } from './drawn.ts'
import { openHeaderMenu } from './menus.ts'
import { ACTIVE_CELL_ID } from './Rows.tsx'
import { resize, widthOf } from './widths.ts'

function startResizing(event: TargetedPointerEvent<HTMLElement>, column: number): void {
  const handle = event.currentTarget
  const origin = event.clientX - widthOf(column)
  handle.setPointerCapture(event.pointerId)
  handle.onpointermove = ({ clientX }) => resize(column, clientX - origin)
  handle.onlostpointercapture = () => (handle.onpointermove = null)
}

/** Its controls are for the pointer. From the keyboard, the grid's own keys do the same. */
export function ColumnHeader({ column, hasSummary }: { column: DrawnColumn; hasSummary: boolean }) {
  const { position, gridIndex, name, type, kind, alternatives, partition } = column
  const table = useTable()
  const keys = sortKeys.value
  const rank = keys.findIndex((key) => key.column === position)
  const direction = rank < 0 ? undefined : keys[rank]?.descending ? 'descending' : 'ascending'
  const isActive = cursor.value?.index === -1 && cursor.value.column === position
  const isOfLengths = showsLengths(column)
  const typeText = `${type}${alternatives ? ' (guess)' : partition ? ' (partition)' : ''}`

  return (
    <div
      id={isActive ? ACTIVE_CELL_ID : undefined}
      role="columnheader"
      class={kind}
      aria-colindex={gridIndex}
      aria-sort={direction}
    >
      <div class="column-title" title={`${name}\n${typeText}`} onClick={(event) => cycleSort(position, event.shiftKey)}>
        <div class="column-name">
          <span class="clip">{name}</span>
          {direction && (
            <span class="column-order" aria-hidden="true">
              <Icon name={direction} />
              {keys.length > 1 && rank + 1}
            </span>
          )}
        </div>
        <div class="column-type clip">{typeText}</div>
      </div>
      <div
        class="column-menu"
        title="Column menu"
        onClick={(event) => openHeaderMenu(table, position, below(event.currentTarget))}
      >
        <Icon name="down" />
      </div>
      {hasSummary && (
        <Distribution profile={profileOf(position, isOfLengths).value} prefix={isOfLengths ? 'Length ' : ''} />
      )}
      <div class="column-edge" onPointerDown={(event) => startResizing(event, position)} />
    </div>
  )
}
