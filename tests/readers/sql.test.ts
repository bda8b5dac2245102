import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { type Cell, open, type Table } from 'parquet-floorplan'
import { temporaryFolder } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'
import { randomQueries } from './random-queries.ts'

const SEED = Number(process.env.SEED ?? 1)
const QUERIES = Number(process.env.QUERIES ?? 400)

async function contentsOf(pending: Promise<Table>) {
  const table = await pending
  try {
    return { columns: table.columns.map(({ name, type }) => ({ name, type })), rows: await table.rows() }
  } finally {
    table.close()
  }
}

/** Sums of doubles depend on their order in the last digits, and either zero may stand for a group. */
const isClose = (a: Cell, b: Cell) =>
  typeof a === 'string' && typeof b === 'string' && Math.abs(+a - +b) <= 1e-9 * Math.max(Math.abs(+b), 1e-3)

test("random queries have DuckDB 1.5's names, types and rows", async (t) => {
  const folder = await temporaryFolder(t)
  const queries = randomQueries(SEED, QUERIES)
  const script = join(import.meta.dirname, 'sql_answers.py')
  execFileSync(process.env.WRITERS_PYTHON ?? 'python', [script, folder, String(SEED)], {
    input: JSON.stringify(queries),
  })
  const table = await opened(t, join(folder, 'data.parquet'))

  // Whether a query meets a value that overflows depends on how an engine orders its work.
  const answered = [...queries.entries()].filter(([number]) => existsSync(join(folder, `${number}.parquet`)))
  assert.ok(answered.length > 0.9 * QUERIES, `DuckDB answered only ${answered.length}`)
  const faults = []
  for (const [number, sql] of answered) {
    try {
      const theirs = await contentsOf(open(join(folder, `${number}.parquet`)))
      const ours = await contentsOf(table.select(sql))
      const isReal = theirs.columns.map(({ type }) => type === 'double' || type === 'float')
      const rows = ours.rows.map((row, r) =>
        row.map((cell, c) => (isReal[c] && isClose(cell, theirs.rows[r]?.[c]) ? theirs.rows[r][c] : cell)),
      )
      assert.deepEqual({ ...ours, rows }, theirs)
    } catch (error) {
      faults.push(`${sql}\n${String(error).slice(0, 600)}`)
    }
  }
  assert.equal(faults.length, 0, faults.slice(0, 10).join('\n\n'))
})
