import type { ColumnComparison, Table } from 'parquet-floorplan'
import { tile } from '../layout/plan/tiling.ts'
import { kindAt, sizeAt } from '../layout/regions.ts'
import type { Box } from '../ui/canvas.ts'
import { sum } from '../ui/numbers.ts'

/** With more regions than this, or several files, a plan has one room for each column. */
const MOST_REGIONS = 4000

export interface Room {
  bytes: number
  /** A position among the compared columns. The footer and the indexes have none. */
  column?: number
}

/** A table's bytes in sections, as the Layout tab has them: its row groups, and what lies between and after those. */
export interface Floor {
  bytes: number
  sections: Room[][]
}

type Side = 'before' | 'after'

const bytesOf = (rooms: Room[]) => sum(rooms.map(({ bytes }) => bytes))

async function roomsByGroup(table: Table, indexOf: Map<number, number>, signal: AbortSignal): Promise<Room[][]> {
  const [layout, { schema }] = await Promise.all([table.layout({ signal }), table.overview()])
  const leaves = schema.filter((node) => node.leaf !== undefined)
  const sections = new Map<number, Room[]>()
  const rest: Room = { bytes: 0 }
  for (let i = 0; i < layout.kind.length; i++) {
    if (kindAt(layout, i) !== 'chunk') {
      rest.bytes += sizeAt(layout, i)
      continue
    }
    const group = layout.rowGroup[i] ?? 0
    const rooms = sections.get(group) ?? []
    rooms.push({ bytes: sizeAt(layout, i), column: indexOf.get(leaves[layout.leaf[i] ?? -1]?.column ?? -1) })
    sections.set(group, rooms)
  }
  return [...sections.values(), [rest]]
}

export async function floorOf(
  table: Table,
  columns: ColumnComparison[],
  side: Side,
  signal: AbortSignal,
): Promise<Floor> {
  const own = columns
    .flatMap(({ [side]: stored }, column) => (stored ? [{ ...stored, column }] : []))
    .sort((a, b) => a.position - b.position)
  const bytes = sum(table.files.map(({ size }) => size))
  const [first, ...others] = table.files
  if (first && others.length === 0 && table.format === 'parquet' && first.rowGroups * own.length <= MOST_REGIONS) {
    const indexOf = new Map(own.map(({ position, column }) => [position, column]))
    return { bytes, sections: await roomsByGroup(table, indexOf, signal) }
  }
  return { bytes, sections: [own.filter((room) => room.bytes > 0), [{ bytes: Math.max(0, bytes - bytesOf(own)) }]] }
}

export interface Placed {
  sections: Box[]
  rooms: (Room & Box)[]
}

export function place({ sections }: Floor, box: Box): Placed {
  const filled = sections.filter((rooms) => rooms.length > 0)
  const boxes = tile(box, filled.map(bytesOf))
  const rooms = filled.flatMap((rooms, section) => {
    const tiles = tile(
      boxes[section] ?? box,
      rooms.map(({ bytes }) => bytes),
    )
    return rooms.map((room, i) => ({ ...room, ...(tiles[i] ?? box) }))
  })
  return { sections: boxes, rooms }
}
