import type { CallOptions } from './query.ts'
import type { Table } from './table.ts'

export interface CompareOptions extends CallOptions {
  /** The names of the columns that pair rows. Without a key, the tables are multisets of rows and none is `changed`. */
  key?: string[]
  /** Two floats agree if they differ by no more than this share of the larger one. It needs a key. */
  tolerance?: number
}

/** What one table's footers say of a column. */
export interface ColumnStorage {
  /** Among the table's columns. */
  position: number
  type: string
  /** As stored, after compression. */
  bytes: number
  codecs: string[]
  encodings: string[]
  /** Null for a nested column, and where the footers do not tell. */
  nulls: number | null
}

/** A likely reason why a column's size has changed. */
export interface SizeReason {
  factor: 'rows' | 'type' | 'codec' | 'dictionary' | 'encoding' | 'nulls' | 'order' | 'row-groups' | 'values'
  /** `SNAPPY, was ZSTD` */
  text: string
}

export interface ColumnComparison {
  name: string
  change: 'same' | 'added' | 'removed' | 'retyped'
  before: ColumnStorage | null
  after: ColumnStorage | null
  /** Negative where it shrank. */
  addedBytes: number
  reasons: SizeReason[]
}

export interface ColumnDifference extends ColumnComparison {
  /** Among the rows that a key paired. */
  changedCells: number
}

export interface RowChange {
  change: 'removed' | 'added' | 'before' | 'after'
  /** The positions of the columns in which it differs from the other half of its pair. */
  columns: number[]
}

export interface Difference {
  readonly rows: { same: number; changed: number; added: number; removed: number }
  /** The largest change in bytes comes first. */
  readonly columns: ColumnDifference[]
  /**
   * `_change` (`removed`, `before`, `after` or `added`), and then the shared columns. The rows are in the first table's
   * order, each `after` right below its `before`, and then come the added ones. It outlasts the two tables.
   */
  readonly changes: Table
  /** Says of these rows of `changes`, by their numbers, which cells have changed. */
  describeRows(rows: number[], options?: CallOptions): Promise<RowChange[]>
  close(): void
}
