import './Grid.css'
import { useLayoutEffect } from 'preact/hooks'
import { shownColumns } from '../../state/query.ts'
import { scan } from '../../state/scan.ts'
import { useTable } from '../../state/table.ts'
import { type Cursor, cursor, offset, pageSize, selection } from '../../state/view.ts'
import { formatCount } from '../../ui/format.ts'
import { clamp } from '../../ui/numbers.ts'
import { below, type Point } from '../../ui/point.ts'
import { useViewport } from '../../ui/useViewport.ts'
import { useSummaries } from '../profiles.ts'
import { ColumnHeader } from './ColumnHeader.tsx'
import { ROW_HEIGHT, useDrawnColumns, useDrawnRows } from './drawn.ts'
import { onGridKey } from './keys.ts'
import { openCellMenu, openHeaderMenu } from './menus.ts'
import { NoRows } from './NoRows.tsx'
import type { Page } from './pages.ts'
import { CELL_POINTER_HANDLERS, cursorAt } from './pointer.ts'
import { ACTIVE_CELL_ID, Rows } from './Rows.tsx'
import { usePage } from './usePage.ts'
import { useScrolling } from './useScrolling.ts'
import { edges, widthOf } from './widths.ts'

/** The cell under the cursor is what the other tabs show. */
function useSelectedCell(page: Page | undefined): void {
  const at = cursor.value
  const row = at && page?.rowNumbers[at.index - offset.value]
  useLayoutEffect(() => {
    const { cell } = selection.value
    if (at && row !== undefined && (cell?.row !== row || cell.column !== at.column))
      selection.value = { cell: { row, column: at.column } }
  }, [at, row])
}

export function Grid() {
  const table = useTable()
  const [ref, viewport] = useViewport<HTMLDivElement>()
  const columns = useDrawnColumns(viewport)
  const positions = columns.map(({ position }) => position)
  const { value: page, error } = usePage(positions)
  const hasSummaries = useSummaries(positions, page !== undefined)
  useSelectedCell(page)
  useLayoutEffect(() => {
    // The control that led here may be gone, and the focus with it.
    if (document.activeElement === document.body) ref.current?.focus({ preventScroll: true })
  }, [table])

  const [at, start, { total, resume }] = [cursor.value, offset.value, scan.value]
  const awaited = resume ? 0 : clamp((total ?? Infinity) - start, 0, pageSize.value)
  const rowCount = error || columns.length === 0 ? 0 : (page?.rowNumbers.length ?? awaited)
  const [first, end] = useDrawnRows(viewport, rowCount, [page, columns])
  const gutter = formatCount(Math.max(1000, ...(page?.rowNumbers ?? [start + rowCount]))).length * 7 + 26
  useScrolling(ref, viewport, gutter)

  const openMenu = ({ index, column }: Cursor, point?: Point) => {
    const place = point ?? below(document.getElementById(ACTIVE_CELL_ID) ?? document.body)
    if (index < 0) openHeaderMenu(table, column, place)
    else openCellMenu(table, column, page?.cells.get(column)?.[index - start], place)
  }
  const onContextMenu = (event: MouseEvent) => {
    const under = cursorAt(event)
    const target = under ?? at
    if (!target) return
    event.preventDefault()
    openMenu(target, under && { x: event.clientX, y: event.clientY })
  }

  const isCursorDrawn =
    at && positions.includes(at.column) && (at.index < 0 || (at.index - start >= first && at.index - start < end))
  const before = edges.value[(columns[0]?.gridIndex ?? 2) - 2] ?? 0
  const style = {
    '--tracks': [gutter, before, ...positions.map(widthOf)].map((width) => `${width}px`).join(' '),
    '--width': `${gutter + (edges.value.at(-1) ?? 0)}px`,
    '--row': `${ROW_HEIGHT}px`,
  }
  return (
    <>
      <div
        ref={ref}
        class={rowCount > 0 ? 'grid' : 'grid rowless'}
        style={style}
        role="grid"
        tabIndex={0}
        aria-label="Rows"
        aria-multiselectable
        aria-busy={!page && rowCount > 0}
        aria-rowcount={total === undefined ? -1 : total + 1}
        aria-colcount={shownColumns.value.length + 1}
        aria-activedescendant={isCursorDrawn ? ACTIVE_CELL_ID : undefined}
        onKeyDown={(event) =>
          onGridKey(event, { table, openMenu, screenful: Math.max(1, Math.floor(viewport.height / ROW_HEIGHT) - 3) })
        }
        {...CELL_POINTER_HANDLERS}
        onContextMenu={onContextMenu}
      >
        <div role="row" class="grid-head" aria-rowindex={1}>
          <div role="rowheader">
            <span class="unseen">Row</span>
          </div>
          {columns.map((column) => (
            <ColumnHeader key={column.position} column={column} hasSummary={hasSummaries} />
          ))}
        </div>
        <div role="rowgroup" style={{ height: `${rowCount * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          <Rows page={page} columns={columns} first={first} end={end} />
        </div>
      </div>
      {rowCount === 0 && <NoRows error={error} />}
    </>
  )
}
