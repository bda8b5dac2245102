import type { Table } from 'parquet-floorplan'

/** The positions of all the columns that can have a Bloom filter. */
export const bloomColumns = ({ columns }: Table) =>
  columns.flatMap(({ kind, type }, position) => (kind === 'boolean' || type.startsWith('decimal(76') ? [] : [position]))
