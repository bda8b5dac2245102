import { ENCODING_CLASSES, type Layout, type Overview, REGION_KINDS, type SchemaNode } from 'parquet-floorplan'
import type { Selection } from '../state/view.ts'

type RegionKind = (typeof REGION_KINDS)[number]
export type EncodingClass = (typeof ENCODING_CLASSES)[number]

/** One entry of a `Layout`. */
export interface Region {
  index: number
  kind: RegionKind
  start: number
  end: number
  rowGroup?: number
  leaf?: number
  encoding: EncodingClass
  uncompressedSize?: number
  values?: number
  nulls?: number
}

export const KINDS: Record<RegionKind, { name: string; colour: string; purpose: string }> = {
  magic: { name: 'Magic', colour: 'room-plain', purpose: 'Four bytes that mark the file as Parquet.' },
  chunk: { name: 'Column chunks', colour: 'room-0', purpose: 'The values, a column of a row group at a time.' },
  'chunk-metadata': {
    name: 'Chunk metadata',
    colour: 'room-6',
    purpose: "A copy of a chunk's footer entry, which some writers leave after it.",
  },
  'bloom-filter': {
    name: 'Bloom filters',
    colour: 'room-3',
    purpose: 'Tell a reader that a chunk does not hold a value.',
  },
  'column-index': {
    name: 'Column indexes',
    colour: 'room-2',
    purpose: 'The bounds of each page, by which a reader skips pages.',
  },
  'offset-index': {
    name: 'Offset indexes',
    colour: 'room-4',
    purpose: 'Where each page starts, by which a reader seeks to a row.',
  },
  footer: {
    name: 'Footer',
    colour: 'room-5',
    purpose: 'The schema, and the place and statistics of every chunk. A reader reads it first.',
  },
  'footer-length': { name: 'Footer length', colour: 'room-plain', purpose: 'How far back the footer starts.' },
  unaccounted: { name: 'Unaccounted', colour: 'room-index', purpose: 'Bytes that nothing in the file points to.' },
}

export const kindAt = (layout: Layout, index: number): RegionKind =>
  REGION_KINDS[layout.kind[index] ?? -1] ?? 'unaccounted'

export const sizeAt = (layout: Layout, index: number) => (layout.end[index] ?? 0) - (layout.start[index] ?? 0)

export function regionAt(layout: Layout, index: number): Region {
  const known = (field: keyof Layout) => {
    const value = layout[field][index] ?? -1
    return value < 0 ? undefined : value
  }
  return {
    index,
    kind: kindAt(layout, index),
    start: known('start') ?? 0,
    end: known('end') ?? 0,
    rowGroup: known('rowGroup'),
    leaf: known('leaf'),
    encoding: ENCODING_CLASSES[known('encoding') ?? 0] ?? 'none',
    uncompressedSize: known('uncompressedSize'),
    values: known('values'),
    nulls: known('nulls'),
  }
}

export function selectionOf({ kind, start, end, rowGroup, leaf }: Region): Selection {
  return kind === 'chunk' ? { rowGroup, leaf, bytes: [start, end] } : { bytes: [start, end] }
}

/** The row groups and the footer alone, to draw until the whole layout has come. */
export function sketchOf({ rowGroups, footer }: Overview): Layout {
  const parts = [
    ...rowGroups.map(({ start, end }, rowGroup) => ({ start, end, rowGroup, kind: REGION_KINDS.indexOf('chunk') })),
    ...(footer ? [{ ...footer, rowGroup: -1, kind: REGION_KINDS.indexOf('footer') }] : []),
  ].sort((a, b) => a.start - b.start)
  const field = (name: keyof (typeof parts)[number]) => Float64Array.from(parts, (part) => part[name])
  const none = new Float64Array(parts.length).fill(-1)
  const known = { start: field('start'), end: field('end'), kind: field('kind'), rowGroup: field('rowGroup') }
  return { ...known, leaf: none, encoding: none, uncompressedSize: none, values: none, nulls: none }
}

/** What every view of one file's bytes draws from. */
export interface Survey {
  file: number
  overview: Overview
  layout: Layout
  leaves: SchemaNode[]
}
