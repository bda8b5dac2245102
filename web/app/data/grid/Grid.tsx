import './Grid.css'
import { useLayoutEffect } from 'preact/hooks'
import { shownColumns } from '../../state/query.ts'
import { scan } from '../../state/scan.ts'
import { useColumns, useTable } from '../../state/table.ts'
import { type Cursor, cursor, offset, pageSize, rowSize, selection } from '../../state/view.ts'
import { clamp } from '../../ui/numbers.ts'
import { below, type Point } from '../../ui/point.ts'
import { useViewport } from '../../ui/useViewport.ts'
import { useSummaries } from '../profiles.ts'
import { ColumnHeader } from './ColumnHeader.tsx'
import { type DrawnColumn, rowHeight, rowsInView, useDrawnColumns, useDrawnRows } from './drawn.ts'
import { onGridKey } from './keys.ts'
import { openCellMenu, openHeaderMenu } from './menus.ts'
import { NoRows } from './NoRows.tsx'
import type { Page } from './pages.ts'
import { CELL_POINTER_HANDLERS, cursorAt } from './pointer.ts'
import { ACTIVE_CELL_ID, Rows } from './Rows.tsx'
import { useGallery } from './useGallery.ts'
import { useGutter } from './useGutter.ts'
import { usePage } from './usePage.ts'
import { useScrolling } from './useScrolling.ts'
import { edges, widthOf } from './widths.ts'

/** The cell under the cursor is what the other tabs show. */
function useSelectedCell(page: Page | undefined): void {
  const at = cursor.value
  const row = at && page?.rowNumbers[at.index - offset.value]
  const column = useColumns()[at?.column ?? -1]?.owner
  useLayoutEffect(() => {
    const { cell } = selection.value
    if (at && row !== undefined && column !== undefined && (cell?.row !== row || cell.shown !== at.column))
      selection.value = { cell: { row, column, shown: at.column } }
  }, [at, row])
}

/** The row numbers, the stuck columns, a gap that stands in for the columns scrolled out of view, and the rest. */
function tracksOf(columns: DrawnColumn[], gutter: number) {
  const stuckCount = columns.filter(({ isStuck }) => isStuck).length
  const stuck = edges.value[stuckCount] ?? 0
  const gap = (edges.value[(columns[stuckCount]?.gridIndex ?? 0) - 2] ?? stuck) - stuck
  const widths = columns.map(({ position }) => widthOf(position)).toSpliced(stuckCount, 0, gap)
  const style = {
    '--tracks': [gutter, ...widths].map((width) => `${width}px`).join(' '),
    '--after-gap': String(stuckCount + 3),
    '--gutter': `${gutter}px`,
    '--width': `${gutter + (edges.value.at(-1) ?? 0)}px`,
    '--row': `${rowHeight.value}px`,
  }
  return { style, stuck }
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
  const gallery = useGallery(page, columns, rowsInView(viewport, rowCount))
  const gutter = useGutter(page?.rowNumbers ?? [start + rowCount], viewport.width)
  const { style, stuck } = tracksOf(columns, gutter.width)
  useScrolling(ref, viewport, { gutter: gutter.width, stuck }, start === 0 ? page?.rowNumbers[0] : undefined)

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

  const onClick = (event: MouseEvent) => {
    if (at && event.target instanceof Element && event.target.closest('.cell-menu')) openMenu(at)
    else CELL_POINTER_HANDLERS.onClick(event)
  }

  const isCursorDrawn =
    at && positions.includes(at.column) && (at.index < 0 || (at.index - start >= first && at.index - start < end))
  return (
    <>
      <div
        ref={ref}
        class={`grid${rowCount > 0 ? '' : ' rowless'}${rowSize.value === 'Short' ? '' : ' roomy'}`}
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
          onGridKey(event, {
            table,
            openMenu,
            screenful: Math.max(1, Math.floor(viewport.height / rowHeight.value) - 3),
          })
        }
        {...CELL_POINTER_HANDLERS}
        onClick={onClick}
        onContextMenu={onContextMenu}
      >
        <div role="row" class="grid-head" aria-rowindex={1}>
          <div role="rowheader">
            {gutter.fileOf && <span class="row-file column-name">File</span>}
            <span class="unseen">Row</span>
          </div>
          {columns.map((column) => (
            <ColumnHeader key={column.position} column={column} hasSummary={hasSummaries} />
          ))}
        </div>
        <div
          role="rowgroup"
          style={{ height: `${rowCount * rowHeight.value}px`, paddingTop: `${first * rowHeight.value}px` }}
        >
          <Rows page={page} columns={columns} first={first} end={end} gallery={gallery} fileOf={gutter.fileOf} />
        </div>
      </div>
      {rowCount === 0 && <NoRows error={error} />}
    </>
  )
}
