import { createSpool } from '../sources/spool.ts'
import { badQuery } from '../table/columns.ts'
import { internalsOf } from '../table/internals.ts'
import type { ColumnComparison, CompareOptions, Difference } from '../types/compare.ts'
import type { CallOptions } from '../types/query.ts'
import type { Table } from '../types/table.ts'
import { type Plan, requestFor } from './plan.ts'
import { type ChangeCounts, Run } from './run.ts'
import { findKey, readStructure, type SharedColumn, type Structure } from './structure.ts'

/** Characters of a key that an error shows. */
const SHOWN_KEY = 100

function checkTolerance({ key, tolerance }: CompareOptions): void {
  if (tolerance === undefined) return
  if (!Number.isFinite(tolerance) || tolerance < 0)
    throw badQuery(`Expected a number, zero or more, for tolerance, found ${tolerance}.`)
  if (tolerance > 0 && !key?.length) throw badQuery('A tolerance needs a key, which says which rows to compare.')
}

async function repeatedKeyError({ before, after, signal }: Plan, key: SharedColumn[], row: number): Promise<Error> {
  const { name, table, firstRow } = row < after.firstRow ? before : after
  const columns = key.map((column) => column[name].position)
  const [cells] = await table.rows({ offset: row - firstRow, limit: 1, columns, signal })
  const shown = key.map(
    ({ name }, i) => `${name} = ${typeof cells[i] === 'string' ? cells[i].slice(0, SHOWN_KEY) : 'null'}`,
  )
  return badQuery(
    `The key repeats in the ${name === 'before' ? 'first' : 'second'} table: more than one row has ` +
      `${shown.join(' and ')}. Add a column to the key, or compare without one.`,
  )
}

function differenceOf(structure: Structure, counts: ChangeCounts, changes: Table, tolerance: number): Difference {
  const { changed, added, removed, cells } = counts
  const changedCells = new Map<ColumnComparison, number>(structure.shared.map((column, i) => [column, cells[i + 1]]))
  const { session } = internalsOf(changes).views
  return {
    rows: { same: structure.before.table.rowCount - changed - removed, changed, added, removed },
    columns: structure.columns.map((column) => ({ ...column, changedCells: changedCells.get(column) ?? 0 })),
    changes,
    describeRows: async (numbers, options) =>
      (await session.front('describeChanges', { numbers, tolerance }, options)).value,
    close: () => changes.close(),
  }
}

/** How two tables' columns differ, from their footers alone. The largest change in bytes comes first. */
export async function compareColumns(
  before: Table,
  after: Table,
  options: CallOptions = {},
): Promise<ColumnComparison[]> {
  return (await readStructure(before, after, options)).columns
}

/** Compares two tables' rows by value, in the columns that both have, whatever their order and their layout. */
export async function compare(before: Table, after: Table, options: CompareOptions = {}): Promise<Difference> {
  checkTolerance(options)
  const tolerance = options.tolerance ?? 0
  const structure = await readStructure(before, after, options)
  const key = findKey(structure, options.key ?? [])
  const spool = await createSpool()
  try {
    const counts = await Run.with(structure, requestFor(structure.shared, key), options, async (run) => {
      if (run.repeatedRow !== undefined) throw await repeatedKeyError(run.plan, key, run.repeatedRow)
      return run.writeChanges(spool, tolerance)
    })
    const changes = await internalsOf(before).openSpool(spool, { signal: structure.signal })
    return differenceOf(structure, counts, changes, tolerance)
  } catch (error) {
    await spool.remove()
    throw error
  }
}
