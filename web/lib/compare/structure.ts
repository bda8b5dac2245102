import type { Bytes } from '../engine/messages.ts'
import type { ReplyOf } from '../engine/operation.ts'
import { badQuery } from '../table/columns.ts'
import { internalsOf } from '../table/internals.ts'
import type { Session } from '../table/session.ts'
import type { ColumnComparison, ColumnStorage } from '../types/compare.ts'
import type { CallOptions } from '../types/query.ts'
import type { Table } from '../types/table.ts'

type Facts = ReplyOf<'describeColumns'>

/** One of the two tables. */
export interface Side {
  name: 'before' | 'after'
  table: Table
  session: Session
  facts: Facts
  schema: Bytes
}

export type SharedColumn = ColumnComparison & { before: ColumnStorage; after: ColumnStorage }

/** What the footers say of two tables. */
export interface Structure {
  before: Side
  after: Side
  columns: ColumnComparison[]
  /** The columns of both, in the first table's order. */
  shared: SharedColumn[]
  /** Aborts with the caller's signal, and when either table is closed. */
  signal: AbortSignal
}

async function readSide(name: Side['name'], table: Table, signal: AbortSignal): Promise<Side> {
  const { session } = internalsOf(table).views
  const { value: facts, blobs } = await session.front('describeColumns', {}, { signal })
  return { name, table, session, facts, schema: blobs[0] }
}

function storageOf(facts: Facts, position: number | undefined): ColumnStorage | null {
  if (position === undefined) return null
  const { type, bytes, codecs, encodings, nulls = null } = facts[position]
  return { position, type, bytes, codecs, encodings, nulls }
}

const isShared = (column: ColumnComparison): column is SharedColumn => !!column.before && !!column.after

export async function readStructure(first: Table, second: Table, options: CallOptions): Promise<Structure> {
  const signal = AbortSignal.any([first, second].map((table) => internalsOf(table).views.session.signal(options)))
  const [before, after] = await Promise.all([readSide('before', first, signal), readSide('after', second, signal)])
  const { value } = await before.session.front(
    'compareColumns',
    { before: before.facts, after: after.facts },
    { signal },
  )
  const columns = value.map((column) => ({
    name: (column.before === undefined ? after.facts[column.after!] : before.facts[column.before]).name,
    ...column,
    before: storageOf(before.facts, column.before),
    after: storageOf(after.facts, column.after),
  }))
  const shared = columns.filter(isShared).sort((a, b) => a.before.position - b.before.position)
  return { before, after, columns, shared, signal }
}

export function findKey({ columns, shared }: Structure, names: string[]): SharedColumn[] {
  if (!Array.isArray(names)) throw badQuery('Expected a list of names for key.')
  return names.map((name) => {
    const column = shared.find((column) => column.name === name)
    if (column) return column
    const which = columns.some((column) => column.name === name) ? 'Only one' : 'Neither'
    throw badQuery(`${which} of the tables has a column ${JSON.stringify(name)}, so it cannot be a key.`)
  })
}
