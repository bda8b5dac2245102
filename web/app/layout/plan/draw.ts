import type { Range, ScanSummary } from 'parquet-floorplan'
import { type Box, fill, font, hatch, outline, type Pen } from '../../ui/canvas.ts'
import { formatBytes } from '../../ui/format.ts'
import { type Colouring, colourOf } from '../colouring.ts'
import { labelPage, labelRoom, labelSection } from './labels.ts'
import { boxOf, floorOf, isDivided, LINTEL_HEIGHT, lintelOf, type View } from './projection.ts'
import { nameOf, type Room, rowGroupOf } from './rooms.ts'

export interface Scene extends View {
  colouring: Colouring
  damage: Range[]
  /** By row group. */
  skipped: ReadonlyMap<number, ScanSummary['skipped']>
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
    fill(pen, floor, paintOf(scene, room))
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

/** In proportion from left to right, and never too thin to see. */
function drawDamage(pen: Pen, { framing }: Scene, room: Room, [start, end]: Range): void {
  const box = boxOf(room, framing)
  const xOf = (offset: number) => box.x + (box.width * (offset - room.start)) / (room.end - room.start)
  const x = xOf(Math.max(start, room.start))
  const spot = { ...box, x, width: Math.max(3, xOf(Math.min(end, room.end)) - x), height: box.height - 1 }
  fill(pen, spot, 'damage-fill')
  hatch(pen, spot, 'damage-wash')
}

/** Covers what a filter did not read. */
function veil(pen: Pen, floor: Box): void {
  pen.globalAlpha = 0.8
  fill(pen, floor, 'paper')
  pen.globalAlpha = 1
  hatch(pen, floor, 'line-strong')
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
  const skips = scene.skipped.get(main.rowGroup ?? -1)
  if (skips?.some(({ by, rows }) => by === 'page-index' && rows[0] <= page.rows[0] && page.rows[1] <= rows[1]))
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
  const skips = scene.skipped.get(rowGroupOf(room, survey) ?? -1) ?? []
  const whole = skips.find(({ by }) => by !== 'page-index')
  if (whole) veil(pen, floor)
  if (lintelOf(room, scene.framing.scale) < LINTEL_HEIGHT || floor.height < LINTEL_HEIGHT || floor.width < 30) return

  const reason = whole ? `Skipped by ${whole.by.replace('-', ' ')}` : skips.length > 0 ? 'partly skipped' : undefined
  labelSection(pen, floor, nameOf(room, survey), whole ? sizeOf(room) : (reason ?? sizeOf(room)))
  if (whole && reason) labelRoom(pen, floor, reason, '', 'paper')
}
