import type { Range } from 'parquet-floorplan'
import { type Box, fill, font, hatch, outline, type Pen, veil } from '../../ui/canvas.ts'
import { formatBytes } from '../../ui/format.ts'
import { lastAtMost } from '../../ui/numbers.ts'
import { type Colouring, colourOf } from '../colouring.ts'
import { regionAt } from '../regions.ts'
import type { GroupSkip } from '../skips.ts'
import { labelPage, labelRoom, labelSection } from './labels.ts'
import { boxOf, floorOf, isDivided, LINTEL_HEIGHT, lintelOf, type View } from './projection.ts'
import { nameOf, type Room, rowGroupOf } from './rooms.ts'

export interface Scene extends View {
  colouring: Colouring
  damage: Range[]
  /** By row group. */
  skipped: ReadonlyMap<number, GroupSkip>
  selected?: Room
  /** Every other column is faded. */
  spotlitLeaf?: number
}

const areaOf = ({ width, height }: Box) => width * height
const sizeOf = ({ start, end }: Room) => formatBytes(end - start)

export function drawPlan(pen: Pen, scene: Scene): void {
  const { building, selected } = scene
  pen.font = font(11, 500)
  fill(pen, building.root, 'wall')
  for (const section of building.inner(building.root)) drawRoom(pen, scene, section, building.root, scene.damage)
  const floor = selected && floorOf(selected, scene)
  if (floor) outline(pen, floor)
}

function drawRoom(pen: Pen, scene: Scene, room: Room, outer: Box, damage: Range[]): void {
  const floor = floorOf(room, scene)
  if (!floor) return
  const { building } = scene
  const hits = damage.length > 0 ? damage.filter(([start, end]) => start < room.end && end > room.start) : damage
  const hasParts = isDivided(scene, room)
  if (hasParts) {
    for (const inner of building.inner(room)) drawRoom(pen, scene, inner, floor, hits)
  } else {
    paintRoom(pen, scene, room, floor)
    if (room.level !== 'page') veilRows(pen, scene, room)
    for (const hit of hits) drawDamage(pen, scene, room, hit)
  }
  if (room.level === 'page') finishPage(pen, scene, room, floor, outer)
  else if (room.level === 'section') finishSection(pen, scene, room, floor)
  else if (room.level === 'region' || !hasParts) finishRoom(pen, scene, room, floor, hasParts)
}

function paintOf({ spotlitLeaf, colouring, building: { survey } }: Scene, { regions, main, page }: Room): string {
  const isFaded = spotlitLeaf !== undefined && !survey.layout.leaf.subarray(...regions).includes(spotlitLeaf)
  return isFaded ? 'room-plain' : colourOf(colouring, survey.leaves.length, main, page)
}

/** The part of a box that `part` is of `whole`, along its longer side, and at least `least` pixels of that. */
function stripeOf(box: Box, [start, end]: Range, part: Range, least = 0): Box {
  const [origin, length] = box.width >= box.height ? [box.x, box.width] : [box.y, box.height]
  const [from = 0, to = 0] = part.map((at) => Math.round(origin + (length * (at - start)) / (end - start)))
  const size = Math.max(least, to - from)
  const at = Math.min(from, origin + length - size)
  return box.width >= box.height ? { ...box, x: at, width: size } : { ...box, y: at, height: size }
}

/** A row group that is too small to divide into rooms gets a stripe for each of them that covers a pixel. */
function paintRoom(pen: Pen, scene: Scene, room: Room, floor: Box): void {
  const { colouring, spotlitLeaf, building } = scene
  const { layout, leaves } = building.survey
  const [first, end] = room.regions
  const bytes: Range = [room.start, room.end]
  if (room.level !== 'section' || room.main.kind !== 'chunk') return fill(pen, floor, paintOf(scene, room))
  if (spotlitLeaf !== undefined) {
    fill(pen, floor, 'room-plain')
    const place = layout.leaf.subarray(first, end).indexOf(spotlitLeaf)
    const lit = place < 0 ? undefined : regionAt(layout, first + place)
    if (lit) fill(pen, stripeOf(floor, bytes, [lit.start, lit.end], 2), 'accent')
    return
  }
  const bytesInPixel = (room.end - room.start) / Math.max(floor.width, floor.height)
  for (let at = room.start; at < room.end;) {
    const region = regionAt(layout, lastAtMost(layout.start, Math.min(at + bytesInPixel / 2, room.end - 1)))
    const next = Math.min(room.end, Math.max(region.end, at + bytesInPixel))
    fill(pen, stripeOf(floor, bytes, [at, next]), colourOf(colouring, leaves.length, region))
    at = next
  }
}

/** In proportion from left to right, and never too thin to see. */
function drawDamage(pen: Pen, { framing }: Scene, room: Room, [start, end]: Range): void {
  const box = boxOf(room, framing)
  const xOf = (offset: number) => box.x + (box.width * (offset - room.start)) / (room.end - room.start)
  const x = xOf(Math.max(start, room.start))
  const spot = { ...box, x, width: Math.max(3, xOf(Math.min(end, room.end)) - x), height: box.height - 1 }
  fill(pen, spot, 'damage-fill')
  hatch(pen, spot, 'damage-wash')
}

/** Without its pages, a room is veiled in proportion to the rows that were skipped. */
function veilRows(pen: Pen, { skipped, building, framing }: Scene, room: Room): void {
  const { kind, rowGroup = -1 } = room.main
  const skip = skipped.get(rowGroup)
  const [start, end] = building.survey.overview.rowGroups[rowGroup]?.rows ?? [0, 0]
  if (kind !== 'chunk' || !skip || skip.share === 1) return
  for (const { rows } of skip.skips) veil(pen, stripeOf(boxOf(room, framing), [start, end], rows))
}

function edge(pen: Pen, { x, y, width, height }: Box, token: string): void {
  fill(pen, { x: x + width, y, width: -1, height }, token)
  fill(pen, { x, y: y + height, width, height: -1 }, token)
}

function finishPage(pen: Pen, scene: Scene, room: Room, floor: Box, chunk: Box): void {
  const { page, main } = room
  if (!page) return
  pen.globalAlpha = 0.16
  if (page.type === 'dictionary') hatch(pen, floor, 'ink')
  edge(pen, floor, 'ink')
  pen.globalAlpha = 1
  const skip = scene.skipped.get(main.rowGroup ?? -1)
  if (skip && skip.share < 1 && skip.skips.some(({ rows }) => rows[0] <= page.rows[0] && page.rows[1] <= rows[1]))
    veil(pen, floor)
  if (areaOf(floor) > 4000)
    labelPage(pen, floor, nameOf(room, scene.building.survey) + (floor.width > 110 ? ` · ${sizeOf(room)}` : ''), chunk)
}

function finishRoom(pen: Pen, scene: Scene, room: Room, floor: Box, hasPages: boolean): void {
  // Pages are laid right up to the next room, over the partition.
  if (hasPages) edge(pen, { ...floor, width: floor.width + 1, height: floor.height + 1 }, 'wall')
  if (areaOf(floor) < 700) return
  labelRoom(pen, floor, nameOf(room, scene.building.survey), sizeOf(room), hasPages ? paintOf(scene, room) : undefined)
}

function finishSection(pen: Pen, scene: Scene, room: Room, floor: Box): void {
  const { survey } = scene.building
  const skip = scene.skipped.get(rowGroupOf(room, survey) ?? -1)
  const isWhole = skip?.share === 1
  if (isWhole) veil(pen, floor)
  if (lintelOf(room, scene.framing.scale) < LINTEL_HEIGHT || floor.height < LINTEL_HEIGHT || floor.width < 30) return

  labelSection(pen, floor, nameOf(room, survey), skip && !isWhole ? skip.text : sizeOf(room))
  if (isWhole) labelRoom(pen, floor, skip.text, '', 'paper')
}
