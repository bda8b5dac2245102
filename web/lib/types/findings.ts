/** What is wrong with a file. `docs/damage.md` says how each is recognised. */
export type Cause =
  | 'empty'
  | 'not-parquet'
  | 'wrapped'
  | 'leading-bytes'
  | 'trailing-bytes'
  | 'concatenated'
  | 'overwritten'
  | 'text-mode'
  | 'truncated'
  | 'footer-damaged'
  | 'page-checksum'
  | 'page-damaged'
  | 'zeroed'
  | 'metadata-mismatch'
  | 'wrong-statistics'
  | 'invalid-utf8'
  | 'encrypted'
  | 'schema-drift'
  | 'table-format'
  | 'missing-file'
  | 'log-damaged'
  | 'too-large'
  | 'unsupported'
  | 'io'

/** From the first to just past the last. */
export type Range = [start: number, end: number]

export interface Finding {
  cause: Cause
  severity: 'error' | 'warning' | 'note'
  message: string
  advice?: string
  /** The file's path, where the table has several. */
  file?: string
  /** Bytes of the source (of its contents, if it had to be unwrapped), end exclusive. */
  start?: number
  end?: number
  rowGroup?: number
  /** The dotted path of the leaf column, and its position among the file's leaves. */
  column?: string
  leaf?: number
  /** The page's position in its column chunk, counting the dictionary page. */
  page?: number
  /** Rows of the table. */
  rows?: Range
  looksLike?: string
  /** How many findings of this kind the one stands for, if more than itself. */
  count?: number
  /** Where the pages of a file without a footer fit several readings: each of them, the likeliest first. */
  readings?: Reading[]
}

/** One way to read a file that has lost its footer. `OpenOptions.reading` takes its position. */
export interface Reading {
  /** Of each column. */
  types: string[]
  rowGroups: number
  rows: number
  description: string
}

/** Cells that cannot be had: some rows of one of the table's columns. */
export interface Loss {
  column: number
  rows: Range
  cause: Cause
}

export interface AnatomyPart {
  part: 'first-magic' | 'pages' | 'footer' | 'footer-length' | 'last-magic'
  state: 'ok' | 'damaged' | 'missing' | 'unknown'
}

export interface Report {
  verdict: 'ok' | 'damaged' | 'unreadable'
  checksums: 'all' | 'some' | 'none'
  /** The verdict in one sentence. */
  summary: string
  /** No finding quotes a cell's value, so a report is safe to pass on. */
  findings: Finding[]
  /** A file's five parts, in order; for several files, the worst state of each. */
  anatomy: AnatomyPart[]
  rows: { whole: number; partial: number; lost: number }
  losses: Loss[]
  pagesChecked: number
}

/** A key that the file needs and that was not given, or is wrong. */
export interface NeededKey {
  /** `footer` and `column` are AES keys; `aadPrefix` is text that the writer chose not to store. */
  role: 'footer' | 'column' | 'aadPrefix'
  /** The name under which `Keys.columns` takes it. */
  column?: string
  /** What the writer stored to identify the key, spelled as a binary cell. */
  keyMetadata?: string
  wrong: boolean
}
