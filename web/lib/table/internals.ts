import type { Spool } from '../sources/input.ts'
import type { CallOptions } from '../types/query.ts'
import type { Table } from '../types/table.ts'
import { badQuery } from './columns.ts'
import type { Views } from './views.ts'

/** Opens the Parquet file in a spool, which is then removed with the table. */
export type OpenSpool = (spool: Spool, options: CallOptions) => Promise<Table>

/** What the library's functions that take a table need of it, and its users do not see. */
export interface Internals {
  views: Views
  openSpool: OpenSpool
}

const known = new WeakMap<Table, Internals>()

export function withInternals(internals: Internals, table: Table): Table {
  known.set(table, internals)
  return table
}

export function internalsOf(table: Table): Internals {
  const internals = known.get(table)
  if (!internals) throw badQuery('Expected a table that open() or select() gave.')
  return internals
}
