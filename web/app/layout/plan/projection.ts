import type { Box } from '../../ui/canvas.ts'
import { clamp } from '../../ui/numbers.ts'
import type { Point } from '../../ui/point.ts'
import type { Framing } from './camera.ts'
import type { Building, Room } from './rooms.ts'

/** A room is divided only if its parts would average this many square pixels, which bounds the work of a frame. */
const LEAST_AREA = 24
export const LINTEL_HEIGHT = 18

export interface View {
  building: Building
  framing: Framing
}

export function isDivided({ building, framing: { scale } }: View, room: Room): boolean {
  const count = building.innerCount(room)
  return room.level === 'file' || (count > 0 && room.width * room.height * scale * scale >= count * LEAST_AREA)
}

/** The wall above a section, which grows to bear its name as soon as there is room for one. */
export function lintelOf({ width, height, main, regions: [first, end] }: Room, scale: number): number {
  const isOneRoom = end - first === 1 && main.kind !== 'chunk'
  return isOneRoom ? 0 : clamp(Math.min(width * scale - 64, height * scale - 44), 0, LINTEL_HEIGHT)
}

/** Walls keep their thickness at any zoom, so a section's rooms are squeezed into what its walls leave. */
export function boxOf(room: Room, { x, y, scale }: Framing): Box {
  const section = room.section ?? room
  const [lintel, wall] = room.section
    ? [lintelOf(section, scale), Math.min(section.width, section.height) * scale > 44 ? 2 : 0.5]
    : [0, 0]
  const across = scale - wall / section.width
  const down = scale - Math.max(lintel, wall) / section.height
  return {
    x: (section.x - x) * scale + (room.x - section.x) * across,
    y: (section.y - y) * scale + (room.y - section.y) * down + Math.max(lintel, wall),
    width: room.width * across,
    height: room.height * down,
  }
}

/** The part of a room that is in view, in whole pixels, less the partitions to its right and below. */
export function floorOf(room: Room, { building: { root }, framing }: View): Box | undefined {
  const box = boxOf(room, framing)
  const partition = room.level === 'page' || (room.section && Math.min(box.width, box.height) < 7) ? 0 : 1
  const [x, y] = [Math.max(0, Math.round(box.x)), Math.max(0, Math.round(box.y))]
  const width = Math.min(root.width, Math.round(box.x + box.width) - partition) - x
  const height = Math.min(root.height, Math.round(box.y + box.height) - partition) - y
  return width > 0 && height > 0 ? { x, y, width, height } : undefined
}

/** The rooms drawn under a point, from the section down. */
export function roomsAt(view: View, point: Point, within = view.building.root): Room[] {
  const holdsPoint = (room: Room) => {
    const { x, y, width, height } = boxOf(room, view.framing)
    return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height
  }
  const room = isDivided(view, within) && view.building.inner(within).find(holdsPoint)
  return room ? [room, ...roomsAt(view, point, room)] : []
}
