import type { Cause, Range } from './findings.ts'

/** Which of `Table.files` a call is about. The first by default. */
export interface InFile {
  file?: number
}

/** `leaf` counts the schema's leaf columns, depth first. */
export interface ChunkRef extends InFile {
  rowGroup: number
  leaf: number
}

/** `page` counts a chunk's pages in file order, the dictionary page included. */
export interface PageRef extends ChunkRef {
  page: number
}

/** One element of the schema. The list is depth first, without the root. */
export interface SchemaNode {
  name: string
  /** Dotted, as Parquet stores it. */
  path: string
  /** 0 for a top-level column. */
  depth: number
  /** The position of the table's column that this is, or is a part of. */
  column: number
  /** Set on leaves only, like `physicalType`. */
  leaf?: number
  physicalType?: string
  typeLength?: number
  logicalType?: string
  convertedType?: string
  /** As in Arrow; absent on the repeated group inside a list or map. */
  type?: string
  /** As Arrow's embedded schema has it, and Spark's. */
  arrowType?: string
  sparkType?: string
  /** The field's own, from either of those. Spark keeps a column's comment under `comment`. */
  metadata?: Record<string, string>
  /** Of a geometry. */
  crs?: string
  repetition: 'required' | 'optional' | 'repeated'
  maxDefinitionLevel: number
  maxRepetitionLevel: number
  fieldId?: number
  /** The order that statistics follow: `TYPE_ORDER`, `IEEE_754_TOTAL_ORDER` or `INT96_TIMESTAMP_ORDER`. */
  columnOrder?: string
}

export interface RowGroupInfo {
  /** Rows of the table. */
  rows: Range
  /** From its first chunk to the end of its last. */
  start: number
  end: number
  uncompressedSize: number
  sortedBy: { column: string; descending: boolean; nullsFirst: boolean }[]
}

/** What a footer says of the whole file: quick to get, however many chunks there are. */
export interface Overview {
  writer: string | null
  formatVersion: number
  /** The bytes of the source, which every offset counts in. */
  size: number
  /** Absent where the structure was rebuilt from the pages. */
  footer?: { start: number; end: number }
  encryption?: { algorithm: 'AES_GCM_V1' | 'AES_GCM_CTR_V1'; footerEncrypted: boolean }
  schema: SchemaNode[]
  rowGroups: RowGroupInfo[]
  keyValue: { key: string; value: string | null }[]
}

export interface Statistics {
  /** Cell text. */
  min?: string
  max?: string
  /** A bound that the writer cut short: not itself a value. */
  minTruncated?: boolean
  maxTruncated?: boolean
  nullCount?: number
  distinctCount?: number
  nanCount?: number
  /** Why the bounds are not used to skip data. */
  untrusted?: string
}

export interface ChunkInfo {
  rowGroup: number
  leaf: number
  path: string
  /** Set where the chunk's metadata cannot be read; the figures below are then zero. */
  unreadable?: Cause
  encrypted: boolean
  codec: string
  encodings: string[]
  pageCounts: { type: string; encoding: string; count: number }[]
  /** The dictionary filled up, and later pages do without it. */
  dictionaryFallback: boolean
  values: number
  start: number
  end: number
  compressedSize: number
  uncompressedSize: number
  dataPageOffset: number
  dictionaryPageOffset?: number
  statistics?: Statistics
  sizeStatistics?: { unencodedBytes?: number; repetitionLevels?: number[]; definitionLevels?: number[] }
  geospatial?: { box?: Record<string, number>; types?: number[] }
  columnIndex?: Range
  offsetIndex?: Range
  /** `end` is absent where the writer did not record the length. */
  bloomFilter?: { start: number; end?: number }
}

export interface Metadata extends Omit<Overview, 'rowGroups'> {
  rowCount: number
  rowGroups: (RowGroupInfo & { chunks: ChunkInfo[] })[]
}

/** One leaf column over all row groups. */
export interface LeafTotals {
  leaf: number
  compressedSize: number
  /** After encoding and before compression. */
  encodedSize: number
  /** As PLAIN would store the values; absent where the footer does not tell. */
  plainSize?: number
  values: number
  nulls?: number
  min?: string
  max?: string
  codecs: string[]
  encodings: string[]
  /** How many of its chunks began with a dictionary, and went on without it. */
  fallbacks: number
}

/** A row group's bounds, with `low` and `high` placed from 0 to 1 across the whole column. */
export type GroupBounds = { min: string; max: string; low: number; high: number } | null

/** A filter for one value, and how many of the file's row groups it reads. */
export interface Lookup {
  filter: string
  rowGroupsRead: number
}

export const REGION_KINDS = [
  'magic',
  'chunk',
  'chunk-metadata',
  'bloom-filter',
  'column-index',
  'offset-index',
  'footer',
  'footer-length',
  'unaccounted',
] as const

export const ENCODING_CLASSES = ['none', 'plain', 'dictionary', 'fallback', 'delta', 'split', 'rle'] as const

/**
 * Regions that cover each byte once, in order, as parallel arrays: there may be hundreds of thousands.
 * -1 stands for "does not apply" or "not recorded".
 */
export interface Layout {
  start: Float64Array
  end: Float64Array
  /** Positions in `REGION_KINDS`. */
  kind: Float64Array
  rowGroup: Float64Array
  leaf: Float64Array
  /** The rest describe chunks. Positions in `ENCODING_CLASSES`. */
  encoding: Float64Array
  uncompressedSize: Float64Array
  values: Float64Array
  nulls: Float64Array
}

export interface PageInfo {
  page: number
  /** `unreadable` is a stretch in which no page header parses. */
  type: 'dictionary' | 'data' | 'data-v2' | 'index' | 'unreadable'
  start: number
  /** Where the header ends. */
  body: number
  end: number
  encoding?: string
  values: number
  uncompressedSize: number
  /** Rows of the table; for a dictionary, those of the row group. */
  rows: Range
  hasChecksum: boolean
  lost?: Cause
}

export interface PageDetail extends PageInfo {
  header: TreeNode[]
  checksum: 'matches' | 'fails' | 'none'
  /** Why the page does not decode. */
  error?: string
  indexEntry?: { firstRow?: number; min?: string; max?: string; nullCount?: number; allNull?: boolean }
  /** The positions of the entries of the `row` that was given, if that starts in this page. */
  rowEntries?: Range
  /** The entries asked for, out of `values`. Long values are cut short. */
  entries: { repetition?: number; definition?: number; dictionaryIndex?: number; value: string | null }[]
}

/** A Thrift field or list item. Footer nodes come without `children`: ask for them by path. */
export interface TreeNode {
  name: string
  value?: string
  start: number
  end: number
  childCount: number
  children?: TreeNode[]
}

/** Named bytes. Spans are in order and never overlap. */
export interface ByteSpan {
  start: number
  end: number
  kind: 'magic' | 'length' | 'field' | 'levels' | 'values' | 'compressed' | 'encrypted' | 'bitset' | 'unaccounted'
  /** `data_page_header.num_values`, `definition levels`. */
  name: string
  value?: string
  /** The structure that holds it: `Footer`, `Row group 2 › fare › page 3`. */
  within: string
  rowGroup?: number
  leaf?: number
  page?: number
}

/** The page in which a cell, or one leaf of a nested cell, begins. */
export interface CellPlace extends Required<PageRef> {
  path: string
  start: number
  end: number
}

export interface Advice {
  topic:
    | 'small-row-groups'
    | 'large-row-groups'
    | 'large-footer'
    | 'no-compression'
    | 'no-statistics'
    | 'no-page-index'
    | 'dictionary-fallback'
    | 'overlapping-ranges'
    | 'outlier'
    | 'small-files'
    | 'piled-up-deletes'
    | 'unused-files'
  title: string
  /** The figure from this file. */
  evidence: string
  change: string
  leaves?: number[]
}
