import type { CallOptions, ParquetOptions, Sort } from './query.ts'

/** The codec is `zstd` and the encodings are `all`, unless they are given. */
export interface RewriteOptions extends ParquetOptions, CallOptions {
  /** By default the rows keep their order. */
  sort?: Sort
}

/** Bytes before and after a rewrite. */
export interface RewriteSizes {
  /** Of the table's files. */
  before: number
  /** Of the whole file, which besides its columns has Bloom filters, the page index and the footer. */
  after: number
  rowGroups: number
  /** Every row was written, so nothing is estimated. */
  isExact: boolean
  columns: { name: string; before: number; after: number; encodings: string[] }[]
}

/** A file that has been written, read back, and found to have its source's rows. It is kept until it is closed. */
export interface Rewritten {
  readonly sizes: RewriteSizes
  stream(): ReadableStream<Uint8Array>
  close(): void
}
