import type { Layout, PageInfo, Range } from 'parquet-floorplan'
import type { Selection } from '../../state/view.ts'
import type { Box } from '../../ui/canvas.ts'
import { sequence } from '../../ui/numbers.ts'
import type { Size } from '../../ui/useViewport.ts'
import { wingSize } from '../colouring.ts'
import { kindAt, KINDS, type Region, regionAt, selectionOf, sizeAt, type Survey } from '../regions.ts'
import { tile } from './tiling.ts'

/** A rectangle of the plan, in pixels of the plan at its smallest. */
export interface Room extends Box {
  /** A section is a row group, or a run of other regions. A wing gathers the regions of a section that has too many. */
  level: 'file' | 'section' | 'wing' | 'region' | 'page'
  start: number
  end: number
  /** Positions in the layout. */
  regions: Range
  /** Its largest region, or the one that it is a page of. */
  main: Region
  page?: PageInfo
  /** The section that it is inside. */
  section?: Room
  /** Laid out when first needed. */
  inner?: Room[]
}

/** Runs of one row group's chunks, with whatever lies between them, and runs of regions of one other kind. */
function sectionsOf(layout: Layout): Range[] {
  const starts: number[] = []
  let lastKey: unknown
  let group = { id: -1, position: 0 }
  for (let i = 0; i < layout.kind.length; i++) {
    const kind = kindAt(layout, i)
    const id = kind === 'chunk' || kind === 'chunk-metadata' ? layout.rowGroup[i] : undefined
    const key = id ?? (kind === 'offset-index' ? 'column-index' : kind)
    if (key === lastKey) continue
    lastKey = key
    if (id === group.id) starts.length = group.position
    else starts.push(i)
    if (id !== undefined) group = { id, position: starts.length }
  }
  return starts.map((start, i) => [start, starts[i + 1] ?? layout.kind.length])
}

/** The rooms of one file at one size. */
export class Building {
  readonly root: Room
  readonly survey: Survey
  readonly #pages: ReadonlyMap<number, PageInfo[]>

  /** `pages` holds the pages known so far, by their chunk's position in the layout. It may grow. */
  constructor(survey: Survey, size: Size, pages: ReadonlyMap<number, PageInfo[]>) {
    this.survey = survey
    this.#pages = pages
    this.root = this.#room('file', [0, survey.layout.kind.length], {
      x: 0,
      y: 0,
      width: size.width,
      height: size.height,
    })
  }

  /** How many rooms `inner` would give, without laying them out. */
  innerCount({ level, regions: [first, end] }: Room): number {
    if (level === 'page') return 0
    if (level === 'region') return this.#pages.get(first)?.length ?? 0
    return level === 'wing' ? end - first : Math.ceil((end - first) / wingSize(end - first))
  }

  inner(room: Room): Room[] {
    if (this.innerCount(room) === 0) return []
    return (room.inner ??= room.level === 'region' ? this.#pageRooms(room) : this.#regionRooms(room))
  }

  /** The rooms that hold some bytes, from the file down to the smallest. */
  pathTo([start, end]: Range): Room[] {
    const path = []
    for (
      let room: Room | undefined = this.root;
      room;
      room = this.inner(room).find((r) => r.start <= start && start < r.end && end <= r.end)
    ) {
      path.push(room)
    }
    return path
  }

  #regionRooms(room: Room): Room[] {
    const { layout } = this.survey
    const [first, end] = room.regions
    const step = room.level === 'section' ? wingSize(end - first) : 1
    const parts =
      room.level === 'file'
        ? sectionsOf(layout)
        : sequence(0, this.innerCount(room)).map((i): Range => [
            first + i * step,
            Math.min(end, first + (i + 1) * step),
          ])
    const level = room.level === 'file' ? 'section' : step > 1 ? 'wing' : 'region'
    const boxes = tile(
      room,
      parts.map(([from, to]) => (layout.end[to - 1] ?? 0) - (layout.start[from] ?? 0)),
    )
    return parts.map((part, i) =>
      this.#room(level, part, boxes[i] ?? room, room.level === 'section' ? room : room.section),
    )
  }

  #pageRooms(room: Room): Room[] {
    const pages = this.#pages.get(room.main.index) ?? []
    const boxes = tile(
      room,
      pages.map(({ start, end }) => end - start),
    )
    return pages.map((page, i) => ({ ...room, ...boxes[i], level: 'page', start: page.start, end: page.end, page }))
  }

  #room(level: Room['level'], regions: Range, { x, y, width, height }: Box, section?: Room): Room {
    const { layout } = this.survey
    const [first, end] = regions
    let largest = first
    for (let i = first + 1; i < end; i++) if (sizeAt(layout, i) > sizeAt(layout, largest)) largest = i
    const main = regionAt(layout, largest)
    return {
      x,
      y,
      width,
      height,
      level,
      regions,
      section,
      main,
      start: layout.start[first] ?? 0,
      end: layout.end[end - 1] ?? 0,
    }
  }
}

/** Of a section that is a row group. */
export function rowGroupOf({ level, regions }: Room, { layout }: Survey): number | undefined {
  const region = regionAt(layout, regions[0])
  return level === 'section' && region.kind === 'chunk' ? region.rowGroup : undefined
}

export function nameOf(room: Room, survey: Survey): string {
  const { level, main, page, regions } = room
  const pathAt = (index: number) => survey.leaves[survey.layout.leaf[index] ?? -1]?.path
  if (page) return page.type === 'dictionary' ? 'Dictionary' : `Page ${page.page}`
  if (level === 'wing') return `${pathAt(regions[0]) ?? ''} … ${pathAt(regions[1] - 1) ?? ''}`
  if (level === 'region') return pathAt(main.index) ?? (main.kind === 'chunk' ? '' : KINDS[main.kind].name)
  const rowGroup = rowGroupOf(room, survey)
  if (rowGroup !== undefined) return `Row group ${rowGroup}`
  return main.kind.endsWith('-index') ? 'Page indexes' : KINDS[main.kind].name
}

export function selectionOfRoom(room: Room, survey: Survey): Selection {
  const bytes: Range = [room.start, room.end]
  if (room.level === 'region' || room.level === 'page')
    return { ...selectionOf(room.main), page: room.page?.page, bytes }
  return { rowGroup: rowGroupOf(room, survey), bytes }
}
