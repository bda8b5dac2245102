import type { ColumnComparison } from 'parquet-floorplan'
import { useMemo, useRef } from 'preact/hooks'
import { columnColour } from '../layout/colouring.ts'
import { type Box, colour, fill, fitted, font, type Pen, useDrawing } from '../ui/canvas.ts'
import { formatBytes, plural } from '../ui/format.ts'
import { sum } from '../ui/numbers.ts'
import { formatSizeChange } from '../ui/sizeChange.ts'
import { Await } from '../ui/states.tsx'
import { useAsync } from '../ui/useAsync.ts'
import { useViewport } from '../ui/useViewport.ts'
import { type Floor, floorOf, place, type Placed } from './floor.ts'
import type { NamedTable, Pair } from './run.ts'

/** A column has the same colour in both plans and in the list, by its position in that. */
export const colourAt = (index: number) => columnColour(index, 1)

const LABEL = { leastWidth: 46, leastHeight: 18, padding: 4 }

interface Choosing {
  columns: ColumnComparison[]
  selected?: number
  onSelect: (column?: number) => void
}

/** Both on one scale, so that equal areas are equal bytes. */
export function Plans({ tables: { before, after }, ...choosing }: Choosing & { tables: Pair }) {
  const { columns } = choosing
  const floors = useAsync(
    (signal) =>
      Promise.all([floorOf(before.table, columns, 'before', signal), floorOf(after.table, columns, 'after', signal)]),
    [columns],
  )
  return (
    <Await answer={floors}>
      {([first, second]) => {
        const shared = { ...choosing, most: Math.max(first.bytes, second.bytes, 1) }
        const change = formatSizeChange(first.bytes, second.bytes)
        return (
          <div class="compared-plans">
            <Plan {...shared} title="Before" side={before} floor={first} />
            <Plan {...shared} title="After" side={after} floor={second} change={change} />
          </div>
        )
      }}
    </Await>
  )
}

function drawWalls(pen: Pen, boxes: Box[], width: number): void {
  pen.strokeStyle = colour('wall')
  pen.lineWidth = width
  for (const box of boxes) pen.strokeRect(box.x, box.y, box.width, box.height)
}

function draw(pen: Pen, { sections, rooms }: Placed, { columns, selected }: Choosing): void {
  pen.font = font(11)
  pen.textBaseline = 'top'
  for (const room of rooms) {
    const isDimmed = selected !== undefined && room.column !== selected
    fill(pen, room, room.column === undefined ? 'room-footer' : isDimmed ? 'room-plain' : colourAt(room.column))
    if (room.width < LABEL.leastWidth || room.height < LABEL.leastHeight) continue
    const name = room.column === undefined ? 'Footer and indexes' : (columns[room.column]?.name ?? '')
    pen.fillStyle = colour(isDimmed ? 'muted' : 'ink')
    pen.fillText(fitted(pen, name, room.width - 2 * LABEL.padding), room.x + LABEL.padding, room.y + LABEL.padding)
  }
  drawWalls(pen, rooms, 0.3)
  drawWalls(pen, sections, 1.5)
}

interface PlanProps extends Choosing {
  title: string
  side: NamedTable
  floor: Floor
  /** The bytes that fill the frame. */
  most: number
  change?: string
}

function Plan(props: PlanProps) {
  const { title, side, floor, most, change, selected, onSelect } = props
  const [frame, size] = useViewport<HTMLDivElement>()
  const canvas = useRef<HTMLCanvasElement>(null)
  const placed = useMemo(() => {
    const scale = Math.sqrt(floor.bytes / most)
    return place(floor, {
      x: 1,
      y: 1,
      width: Math.max(1, (size.width - 2) * scale),
      height: Math.max(1, (size.height - 2) * scale),
    })
  }, [floor, most, size.width, size.height])
  useDrawing(canvas, size, (pen) => draw(pen, placed, props), [placed, selected])

  const onClick = ({ offsetX: x, offsetY: y }: MouseEvent) =>
    onSelect(
      placed.rooms.find((room) => x >= room.x && x < room.x + room.width && y >= room.y && y < room.y + room.height)
        ?.column,
    )
  const { rowCount, files } = side.table
  const parts =
    files.length === 1 && side.table.format === 'parquet'
      ? plural(sum(files.map(({ rowGroups }) => rowGroups)), 'row group')
      : plural(files.length, 'file')
  return (
    <figure class="card">
      <figcaption>
        <div class="clip">
          <span class="caption">{title}</span> <strong>{side.name}</strong>
        </div>
        <div class="figure muted">
          {formatBytes(floor.bytes)}
          {change && <strong> {change}</strong>} · {plural(rowCount, 'row')} · {parts}
        </div>
      </figcaption>
      <div class="graph-paper">
        <div ref={frame}>
          <canvas ref={canvas} role="img" aria-label={`Floor plan of ${side.name}`} onClick={onClick} />
        </div>
      </div>
    </figure>
  )
}
