import { Urgency } from '../engine/pool.ts'
import type { CallOptions } from '../types/query.ts'
import type { Table } from '../types/table.ts'
import { requestFor } from './plan.ts'
import { Run } from './run.ts'
import { readStructure } from './structure.ts'

/** Each try reads a whole column of both tables. */
const MOST_TRIES = 3

/** The name of a column in which no value repeats in either table, if one of the likeliest few is so. */
export async function suggestKey(before: Table, after: Table, options: CallOptions = {}): Promise<string | null> {
  const structure = await readStructure(before, after, options)
  const { shared, signal } = structure
  const columns = shared.map(({ before }) => before.position)
  const { value } = await structure.before.session.pooled(Urgency.scan, 'keyCandidates', { columns }, { signal })
  for (const position of value.slice(0, MOST_TRIES)) {
    const key = [shared[columns.indexOf(position)]]
    if (await Run.with(structure, requestFor(key, key), options, (run) => run.repeatedRow === undefined))
      return key[0].name
  }
  return null
}
