import type { Depiction, DepictOptions } from './depiction.ts'
import type { Cause, Finding, NeededKey, Range, Report } from './findings.ts'
import type {
  Advice,
  ByteSpan,
  CellPlace,
  ChunkInfo,
  ChunkRef,
  GroupBounds,
  InFile,
  Layout,
  LeafTotals,
  Lookup,
  Metadata,
  Overview,
  PageDetail,
  PageInfo,
  PageRef,
  TreeNode,
} from './inspect.ts'
import type { StoredFile, Version } from './lake.ts'
import type {
  CallOptions,
  Cell,
  CellDetail,
  ColumnRef,
  Condition,
  ExportOptions,
  Match,
  Profile,
  ProfileOptions,
  Query,
  ScanSummary,
  SelectOptions,
  SqlFunction,
  Window,
} from './query.ts'
import type { Access, Source } from './sources.ts'

export type { StoredFile, Version, VersionChange } from './lake.ts'

/** AES keys in hex. */
export interface Keys {
  footer?: string
  /** Tried in turn after `footer`, for a folder whose files have footer keys of their own. */
  otherFooters?: string[]
  columns?: Record<string, string>
  aadPrefix?: string
}

/** The types that a column rebuilt without a schema can be given are in its `Column.alternatives`. */
export interface ColumnGuess {
  name?: string
  type?: string
}

/** The access is for the source alone. A donor that needs one is given as a `Remote`. */
export interface OpenOptions extends CallOptions, Access {
  /** Gives what cannot be trusted as `{ lost }` cells, where a call would otherwise fail. */
  salvage?: boolean
  /** A healthy file from the same writer, which lends its schema to a file that has lost its footer. */
  donor?: Source
  keys?: Keys
  /** Corrects the names and types that salvage guessed, column by column. */
  guesses?: ColumnGuess[]
  /** How many columns salvage is to guess. */
  columnCount?: number
  /** Chooses among the `readings` that a finding listed, by position. The other options must be the same. */
  reading?: number
  /** Of a Delta or Iceberg table: the version to open, if not the newest. A snapshot's id is too long for a number. */
  version?: string | number | bigint
  /** Or the time whose version to open. Text is ISO 8601, and in UTC unless it has an offset. */
  asOf?: string | Date
}

export interface RepairOptions extends CallOptions {
  /** Keeps every row, with its lost cells as null and their names in a last column, `_lost`. */
  partial?: boolean
  /** The columns to keep. A row needs to be complete only in these. */
  columns?: ColumnRef[]
}

export interface Column {
  name: string
  /** As in Arrow: `int64`, `decimal(9, 3)`, `list<struct<x: double>>`. */
  type: string
  /** How to show it. Cells of `nested` (lists, maps, structs, Variant) and `json` columns are JSON. */
  kind: 'boolean' | 'number' | 'temporal' | 'text' | 'json' | 'binary' | 'geometry' | 'nested'
  /** What a filter may call it and the fields of its structs, quoted where needed. */
  references: string[]
  /** Of a geometry: its coordinate reference system, such as `EPSG:32618`. */
  crs?: string
  /** Of a timestamp that is adjusted to UTC: the zone that its writer named, or `UTC`. */
  zone?: string
  /** Of a Hugging Face ClassLabel: the names of its numbers, from 0. */
  labels?: string[]
  /** What its cells may be, which `Table.depict` describes. */
  depicts?: 'bytes' | 'conversation' | 'embedding' | 'shape' | 'labels'
  /** It is the index of a pandas data frame, or a level of that. */
  index?: boolean
  /** Of a struct: its fields, and those of the structs among them, depth first. */
  fields?: StructField[]
  /** Its values come from folder names, or from a table's log. */
  partition?: boolean
  /** Set where salvage guessed the column: the types that its bytes could also be. */
  alternatives?: string[]
}

export interface StructField extends Pick<Column, 'type' | 'kind' | 'crs' | 'zone' | 'labels' | 'depicts'> {
  /** The names below the column, joined by dots. */
  path: string
  /** 1 for a field of the column itself. */
  depth: number
}

export interface FileInfo {
  /** Within the folder, or the file's own name. Joined files share theirs. */
  path: string
  size: number
  /** Rows of the table. */
  rows: Range
  /** In a Delta or Iceberg table these are 0 and null, since opening reads no footer. `overview` has both. */
  rowGroups: number
  writer: string | null
  /** How many of its rows a Delta or Iceberg table has deleted, if any. They are not among `rows`. */
  deletedRows?: number
  /** Why the file gave no rows. */
  unreadable?: Cause
  /** How its columns differ from those of most files: `lacks old`, `has new`, `id is int32`. */
  differences: string[]
}

export interface Table {
  readonly format: 'parquet' | 'delta' | 'iceberg'
  /** Delta's number, or Iceberg's snapshot id. Null for plain Parquet, and for an Iceberg table without a snapshot. */
  readonly version: string | null
  readonly rowCount: number
  readonly columns: Column[]
  /** What opening alone noticed. */
  readonly findings: Finding[]
  readonly files: FileInfo[]
  /** Keys without which some columns cannot be read. */
  readonly neededKeys: NeededKey[]
  /** Bytes read from the source so far. */
  readonly bytesRead: number

  /** With a filter or search, resolves as soon as the rows asked for are found. */
  rows(query?: Query & CallOptions): Promise<Cell[][]>
  /** The same with row numbers, and with cells cut to about `preview` bytes. */
  window(query?: Query & CallOptions & { preview?: number }): Promise<Window>
  cell(row: number, column: ColumnRef, options?: CallOptions): Promise<CellDetail>
  /** What it takes to draw some cells as what they are, by their rows' numbers. Null where the text says as much. */
  depict(rows: number[], column: ColumnRef, options?: DepictOptions): Promise<(Depiction | null)[]>
  /** Calls with the same filter and search share one scan, which stops when the last of them is aborted. */
  count(match?: Match & CallOptions): Promise<number>
  explain(match: Match & CallOptions): Promise<ScanSummary>
  profile(column: ColumnRef, options?: ProfileOptions): Promise<Profile>
  /** Runs one `SELECT` over this table, which it calls `data`. */
  select(sql: string, options?: SelectOptions): Promise<SelectResult>
  export(options?: ExportOptions): ReadableStream<Uint8Array>
  /** A valid Parquet file of every complete row. It is never encrypted. */
  repair(options?: RepairOptions): ReadableStream<Uint8Array>
  /**
   * Checks every page. Statistics that it finds wrong are no longer trusted, so run an active filter again if the
   * report has a `wrong-statistics` finding.
   */
  check(options?: CallOptions): Promise<Report>

  /** Rejects with `bad-query` and a `position` if the filter is not valid, without reading anything. */
  validate(filter: string): Promise<void>
  /** The same for a `SELECT`. */
  validateSelect(sql: string): Promise<void>
  /** The functions that filters and queries can call. */
  functions(): Promise<SqlFunction[]>
  /** A filter's text, quoted as it must be. */
  condition(condition: Condition): Promise<string>
  /** A DuckDB query for the same rows. `from` is the path or URL to read, by default the source's name. */
  sql(query?: Query & { from?: string }): Promise<string>

  /** The versions that can be opened, oldest first. Plain Parquet has none. */
  versions(options?: CallOptions): Promise<Version[]>
  /** Of a Delta or Iceberg table: the files in its folder, but for the log's own, and which versions use them. */
  storedFiles(options?: CallOptions): Promise<StoredFile[]>

  /** Everything in the footer. For a file of many chunks, `overview` and `chunks` give it in parts. */
  metadata(options?: InFile & CallOptions): Promise<Metadata>
  overview(options?: InFile): Promise<Overview>
  /** Row group by row group. */
  chunks(options?: InFile & CallOptions & { rowGroups?: Range; leaves?: Range }): Promise<ChunkInfo[]>
  leafTotals(options?: InFile & CallOptions): Promise<LeafTotals[]>
  bounds(options: InFile & CallOptions & { leaf: number }): Promise<GroupBounds[]>
  /** Filters for a few of the leaf's own values, with the one that reads least first. It reads some of its pages. */
  lookups(options: InFile & CallOptions & { leaf: number }): Promise<Lookup[]>
  /** The stored bytes of each column, in all the files. */
  columnSizes(options?: CallOptions): Promise<number[]>
  layout(options?: InFile & CallOptions): Promise<Layout>
  pages(chunk: ChunkRef & CallOptions): Promise<PageInfo[]>
  page(page: PageRef & CallOptions & { offset?: number; limit?: number; row?: number }): Promise<PageDetail>
  /** Empty for a partition column, and for one that the row's file lacks. */
  locate(row: number, column: ColumnRef, options?: CallOptions): Promise<CellPlace[]>
  bytes(range: InFile & CallOptions & { start: number; end: number }): Promise<Uint8Array>
  /** The spans that touch a range of at most 1 MiB. */
  annotate(range: InFile & CallOptions & { start: number; end: number }): Promise<ByteSpan[]>
  /** Children of the footer's node at `path`, which holds a child's position for each step down. */
  footerTree(options?: InFile & { path?: number[]; offset?: number; limit?: number }): Promise<TreeNode[]>
  footerJson(options?: InFile & CallOptions): Promise<Uint8Array<ArrayBuffer>>
  schemaText(format: 'parquet' | 'sql' | 'json', options?: InFile): Promise<string>
  advice(options?: InFile & CallOptions): Promise<Advice[]>

  close(): void
}

/** A query's result. It is a table of its own, which lasts until it is closed, even if the first is closed before. */
export interface SelectResult extends Table {
  /** Of a salvaged table: the rows that were left out, for a lost cell in a column that the query uses. */
  readonly dropped: number
  /** The bytes of the first table that the query read. */
  readonly bytesScanned: number
}
