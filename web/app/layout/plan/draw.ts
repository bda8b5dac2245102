import type { Range, ScanSummary } from 'parquet-floorplan'
import { type Box, fill, font, hatch, outline, type Pen } from '../../ui/canvas.ts'
import { formatBytes } from '../../ui/format.ts'
import { type Colouring, colourOf } from '../colouring.ts'
import { type Framing, onScreen } from './camera.ts'
import { labelPage, labelRoom, tag, TAG_HEIGHT } from './labels.ts'
import { type Building, nameOf, type Room, rowGroupOf } from './rooms.ts'

/** A room is divided only if its parts would average this many square pixels, which bounds the work of a frame. */
const LEAST_AREA = 24

export interface Scene {
  building: Building
  framing: Framing
  colouring: Colouring
  damage: Range[]
  /** By row group. */
  skipped: ReadonlyMap<number, ScanSummary['skipped']>
  selected?: Room
  /** Every other column is faded. */
  spotlitLeaf?: number
}

export function isDivided(building: Building, room: Room, scale: number): boolean {
  const count = building.innerCount(room)
  return room.level === 'file' || (count > 0 && room.width * room.height * scale * scale >= count * LEAST_AREA)
}

/** The floor of a room that is in view, in whole pixels, less the walls to its right and below. */
export function floorOf(
  room: Room,
  { building: { root }, framing }: Pick<Scene, 'building' | 'framing'>,
): Box | undefined {
  const box = onScreen(room, framing)
  const side = Math.min(box.width, box.height)
  const wall = room.level === 'section' ? (side > 44 ? 2 : 1) : room.level === 'page' || side < 7 ? 0 : 1
  const [x, y] = [Math.max(0, Math.round(box.x)), Math.max(0, Math.round(box.y))]
  const width = Math.min(root.width, Math.round(box.x + box.width) - wall) - x
  const height = Math.min(root.height, Math.round(box.y + box.height) - wall) - y
  return width > 0 && height > 0 ? { x, y, width, height } : undefined
}

export function drawPlan(pen: Pen, scene: Scene): void {
  const { building, selected } = scene
  pen.font = font(11, 500)
  fill(pen, building.root, 'wall')
  for (const section of building.inner(building.root)) drawRoom(pen, scene, section, scene.damage)
  const floor = selected && floorOf(selected, scene)
  if (floor) outline(pen, floor)
}

function drawRoom(pen: Pen, scene: Scene, room: Room, damage: Range[]): void {
  const floor = floorOf(room, scene)
  if (!floor) return
  const { building, framing, colouring } = scene
  const hits = damage.length > 0 ? damage.filter(([start, end]) => start < room.end && end > room.start) : damage
  const hasParts = isDivided(building, room, framing.scale)
  if (hasParts) {
    for (const inner of building.inner(room)) drawRoom(pen, scene, inner, hits)
  } else {
    fill(
      pen,
      floor,
      isFaded(scene, room) ? 'room-plain' : colourOf(colouring, building.survey.leaves.length, room.main, room.page),
    )
    for (const hit of hits) drawDamage(pen, scene, room, hit)
  }
  if (room.level === 'page') finishPage(pen, scene, room, floor)
  else if (room.level === 'section') finishSection(pen, scene, room, floor, hasParts)
  else if (room.level === 'region' || !hasParts) label(pen, scene, room, floor)
}

function isFaded({ spotlitLeaf, building }: Scene, { regions: [first, end] }: Room): boolean {
  return spotlitLeaf !== undefined && !building.survey.layout.leaf.subarray(first, end).includes(spotlitLeaf)
}

function label(pen: Pen, { building }: Scene, room: Room, floor: Box): void {
  if (floor.width * floor.height > 700)
    labelRoom(pen, floor, nameOf(room, building.survey), formatBytes(room.end - room.start))
}

/** In proportion from left to right, and never too thin to see. */
function drawDamage(pen: Pen, { framing }: Scene, room: Room, [start, end]: Range): void {
  const box = onScreen(room, framing)
  const xOf = (offset: number) => box.x + (box.width * (offset - room.start)) / (room.end - room.start)
  const x = xOf(Math.max(start, room.start))
  const spot = { ...box, x, width: Math.max(3, xOf(Math.min(end, room.end)) - x), height: box.height - 1 }
  fill(pen, spot, 'damage-fill')
  hatch(pen, spot, 'damage-wash')
}

function veil(pen: Pen, floor: Box): void {
  pen.globalAlpha = 0.8
  fill(pen, floor, 'paper')
  pen.globalAlpha = 1
  hatch(pen, floor, 'line-strong')
}

function finishPage(pen: Pen, scene: Scene, room: Room, floor: Box): void {
  const { page, main } = room
  if (!page) return
  pen.globalAlpha = 0.16
  if (page.type === 'dictionary') hatch(pen, floor, 'ink')
  fill(pen, { ...floor, x: floor.x + floor.width, width: -1 }, 'ink')
  fill(pen, { ...floor, y: floor.y + floor.height, height: -1 }, 'ink')
  pen.globalAlpha = 1
  const skips = scene.skipped.get(main.rowGroup ?? -1)
  if (skips?.some(({ by, rows }) => by === 'page-index' && rows[0] <= page.rows[0] && page.rows[1] <= rows[1]))
    veil(pen, floor)
  if (floor.width * floor.height > 4000)
    labelPage(pen, floor, `${nameOf(room, scene.building.survey)} · ${formatBytes(page.end - page.start)}`)
}

function finishSection(pen: Pen, scene: Scene, room: Room, floor: Box, hasParts: boolean): void {
  const { survey } = scene.building
  const rowGroup = rowGroupOf(room, survey)
  const skips = scene.skipped.get(rowGroup ?? -1) ?? []
  const isWhollySkipped = skips.some(({ by }) => by !== 'page-index')
  if (isWhollySkipped) veil(pen, floor)
  const isOneRoom = rowGroup === undefined && room.regions[1] - room.regions[0] === 1
  if (isOneRoom && !hasParts) label(pen, scene, room, floor)
  if (isOneRoom || floor.width < 84 || floor.height < 3 * TAG_HEIGHT) return

  const reason = skips[0] && `${isWhollySkipped ? '' : 'partly '}skipped by ${skips[0].by.replace('-', ' ')}`
  const name = nameOf(room, survey)
  tag(pen, floor, floor.width < 160 ? name : `${name} · ${reason ?? formatBytes(room.end - room.start)}`)
}
