import assert from 'node:assert/strict'
import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { temporaryFolder } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'
import { python } from './python.ts'

const number = fc.oneof(
  fc.integer({ min: -20_000, max: 20_000 }).map(String),
  fc.constantFrom("'NaN'", "'Infinity'", "'-Infinity'", '0', '-0.0', '4900', '9898', '19601', '-19599', '11900'),
)
const column = fc.constantFrom('x', 'y')
const condition = fc.oneof(
  fc.tuple(column, fc.constantFrom('=', '!=', '<', '<=', '>', '>='), number).map((words) => words.join(' ')),
  fc.tuple(column, fc.integer({ min: -20_000, max: 20_000 })).map(([x, n]) => `${x} BETWEEN ${n} AND ${n + 700}`),
  fc.tuple(column, number, number).map(([x, a, b]) => `${x} IN (${a}, ${b})`),
  column.map((x) => `${x} IS NULL`),
)
const filter = fc.oneof(
  condition,
  condition.map((inner) => `NOT (${inner})`),
  fc.tuple(condition, fc.constantFrom('AND', 'OR'), condition).map((words) => words.join(' ')),
)

test('pruning drops no row of a file with NaNs', async (t) => {
  const folder = await temporaryFolder(t)
  await python('write_nans.py', folder)
  const original = await opened(t, join(folder, 'pyarrow.parquet'))
  await writeFile(join(folder, 'floorplan.parquet'), original.export({ format: 'parquet' }))
  assert.ok((await original.explain({ filter: 'x < 50' })).skipped.length > 0)

  for (const name of await readdir(folder)) {
    await t.test(name, async (t) => {
      const table = await opened(t, join(folder, name))
      assert.equal(await table.count({ filter: "y = 'NaN'" }), 1503)
      const property = fc.asyncProperty(filter, async (filter) => {
        assert.equal(await table.count({ filter }), await table.count({ filter, prune: false }))
      })
      await fc.assert(property, { seed: 1, numRuns: 150 })
    })
  }
})
