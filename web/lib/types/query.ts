import type { Cause, Range } from './findings.ts'

export type Cell = string | null | { lost: Cause }
/** With `preview`, a cell longer than the preview comes as its beginning. */
export type PreviewCell = Cell | { preview: string }

/** A column's name, its position where names repeat, `struct.field`, or a position and one of its `fields`' paths. */
export type ColumnRef = string | number | { column: number; path: string }
export type Sort = { column: ColumnRef; descending?: boolean }[]

export interface Progress {
  /** Work finished and in all, in a unit of the call's own. */
  done: number
  total: number
  /** Of a filter or search: the rows that have matched so far. */
  matches?: number
  /** Of a CSV or TSV export: the cells so far that got a leading `'`. */
  guarded?: number
  /** Of an export or a query: the rows so far that were left out, for a lost cell. */
  dropped?: number
}

export interface CallOptions {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

export interface Match {
  /** The text of a SQL `WHERE` clause. */
  filter?: string
  /** Keeps rows in which a column's cell text contains this, in any letter case. */
  search?: string
  /** The columns to return, and to search. All by default. */
  columns?: ColumnRef[]
  /** The columns to search, if not the ones returned. */
  searchColumns?: ColumnRef[]
  /** `false` reads everything, whatever statistics, indexes and Bloom filters say. */
  prune?: boolean
}

export interface Query extends Match {
  offset?: number
  limit?: number
  sort?: Sort
}

export interface SelectOptions extends CallOptions {
  /** `false` reads everything, whatever statistics, indexes and Bloom filters say. */
  prune?: boolean
}

/** A function of Floorplan's SQL. */
export interface SqlFunction {
  name: string
  /** `text, integer, [integer]` */
  parameters: string
  summary: string
}

export interface Window {
  rows: PreviewCell[][]
  /** Each row's position in the unfiltered, unsorted table. */
  rowNumbers: number[]
}

export type SkipReason = 'partition' | 'statistics' | 'page-index' | 'bloom-filter' | 'dictionary'

/** What a filter read and what it skipped. */
export interface ScanSummary {
  matches: number
  rowGroups: { read: number; total: number }
  bytes: { read: number; total: number }
  /** Whole row groups, or for `page-index` some of their rows, as rows of the table. */
  skipped: { file: number; rowGroup: number; rows: Range; by: SkipReason }[]
}

export interface ProfileOptions extends Match, CallOptions {
  /** Profiles the values' lengths: the items of a list or map, or the bytes of a value. A struct counts as 1. */
  lengths?: boolean
}

export interface Profile {
  /** The values that are not null. */
  count: number
  nulls: number
  /** Cells lost to damage, which no other figure includes. */
  lost: number
  min: string | null
  max: string | null
  /** Of a column of numbers. */
  mean: number | null
  sum: number | null
  /** That of a sample, so it takes two numbers. */
  stddev: number | null
  /** The three numbers at a quarter, a half and three quarters of the order, interpolated. */
  quartiles: number[] | null
  /** Of texts in characters, of binary values in bytes, and of lists and maps in items. */
  lengths: { min: number; max: number; mean: number } | null
  distinct: number
  /**
   * Bins of equal width for numbers, and of whole hours, days, months or years for time, leaving out NaN and the infinities. `min` and `max`
   * are the extreme values that fell in the bin, and `filter` selects just its rows; an empty bin has neither.
   */
  histogram: { count: number; min?: string; max?: string; filter?: string }[]
  /** The most common values, with exact counts. One too long to show whole has no `filter`. */
  top: { value: string; count: number; filter?: string }[]
  /**
   * Without `distinct`, that figure is an estimate. Without `top`, the list is short, since the other values are too
   * many and too evenly spread to be ranked. Without `quartiles`, those come from a sample, and lie within
   * about a hundredth of the rows of the true ones. Figures that are numbers are rounded to doubles, and the rest are exact.
   */
  exact: { distinct: boolean; top: boolean; quartiles: boolean }
}

/** How Parquet is written. An export follows its source's codec, and uses DELTA encodings only if the source has any. */
export interface ParquetOptions {
  codec?: 'zstd' | 'snappy' | 'gzip' | 'lz4_raw' | 'none'
  /** From 1 to 22 for `zstd` (3 by default), and from 1 to 12 for `gzip` (6). */
  level?: number
  /** The rows in every row group but the last. By default that depends on how wide they are. */
  rowGroupRows?: number
  /** The columns that get Bloom filters. */
  bloom?: ColumnRef[]
  /** `basic` is PLAIN and dictionaries, for old readers. `all` tries the DELTA encodings too. */
  encodings?: 'all' | 'basic'
}

export interface ExportOptions extends Query, ParquetOptions, CallOptions {
  /** `tsv` is what a spreadsheet takes from the clipboard, and `arrow` is an Arrow IPC stream. */
  format?: 'csv' | 'tsv' | 'json' | 'jsonl' | 'parquet' | 'arrow'
  /** Leaves text that a spreadsheet would run as it is. */
  raw?: boolean
  /** `false` leaves out the line of column names. */
  header?: boolean
  /**
   * A salvaged table exports its complete rows. With this, the text formats keep the others too: lost cells are
   * null, and a last column, `_lost`, names them.
   */
  partial?: boolean
}

/** A test of one column, for `Table.condition` to spell. */
export interface Condition {
  column: ColumnRef
  is: '=' | '!=' | '<' | '<=' | '>' | '>=' | 'contains' | 'null' | 'not-null'
  /** Cell text. */
  value?: string
}

export interface CellDetail {
  text: Cell
  /** How the value is stored, where the text hides it: `1708000000123 (INT64, milliseconds)`. */
  stored?: string
  /** The bytes of a binary value, or of the `bytes` field of a struct. */
  bytes?: Uint8Array<ArrayBuffer>
  /** Set where those bytes are a picture that browsers draw. */
  mediaType?: string
}
