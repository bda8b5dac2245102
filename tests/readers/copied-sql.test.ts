// What "Copy as DuckDB SQL" and the schema's DDL give must run in DuckDB, and mean the same there.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import type { Query } from 'parquet-floorplan'
import { duckdb, writtenByDuckdb } from '../support/duckdb.ts'
import { ALL_FILES, fixture, fixtureBytes, keysOf, temporaryFile, temporaryFolder } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'

/** The first column of the result, which must be of integers. */
async function assertSameRows(t: TestContext, from: string, queries: Query[]): Promise<void> {
  const table = await opened(t, from)
  for (const query of queries) {
    const ours = (await table.rows(query)).map(([id]) => id)
    const theirs = (await duckdb(await table.sql({ ...query, from }))).map(([id]) => `${id as number}`)
    assert.ok(ours.length > 0, JSON.stringify(query))
    assert.deepEqual(theirs, ours, JSON.stringify(query))
  }
}

async function assertMakesTable(ddl: string, columnCount: number): Promise<void> {
  await duckdb('CREATE OR REPLACE SCHEMA scratch; USE scratch')
  await duckdb(ddl)
  const made = await duckdb("SELECT column_name FROM duckdb_columns() WHERE schema_name = 'scratch'")
  await duckdb('USE main; DROP SCHEMA scratch CASCADE')
  assert.equal(made.length, columnCount)
}

for (const name of ALL_FILES) {
  test(`the DDL of ${name} runs in DuckDB`, async (t) => {
    const table = await openFixture(t, name)
    await assertMakesTable(await table.schemaText('sql'), table.columns.length)
  })
}

// DuckDB does not read the specification's encryption, nor BYTE_STREAM_SPLIT of every type.
for (const name of ALL_FILES.filter((name) => !keysOf(name) && name !== 'trips/split.parquet')) {
  test(`the SQL of ${name} finds as many rows in DuckDB, for a condition on each column`, async (t) => {
    const table = await openFixture(t, name)
    const from = fixture(name)
    assert.equal((await duckdb(await table.sql({ from }))).length, table.rowCount)
    for (const column of table.columns.keys()) {
      const filter = await table.condition({ column, is: 'not-null' })
      const rows = await duckdb(await table.sql({ from, filter, columns: [column], sort: [{ column }] }))
      assert.equal(rows.length, await table.count({ filter }), filter)
    }
  })
}

test('names that are empty, repeated or differ only by case make a table', async (t) => {
  const bytes = await writtenByDuckdb(t, 'SELECT 1 AS same, 2 AS samf, 3 AS samg')
  for (const [from, to] of [
    ['samf', 'same'],
    ['samg', 'SAME'],
  ]) {
    for (let at; (at = bytes.indexOf(from)) >= 0;) bytes.write(to, at)
  }
  const path = await temporaryFile(t, bytes)
  const table = await opened(t, path)
  await assertMakesTable(await table.schemaText('sql'), 3)
  assert.deepEqual(await duckdb(await table.sql({ from: path, columns: [2, 1] })), [[3, 2]])

  const guesses = [{ name: '' }, { name: '' }]
  const cut = new Blob([fixtureBytes('trips/plain.parquet').subarray(0, -20)])
  const unnamed = await opened(t, cut, { salvage: true, guesses })
  await assertMakesTable(await unnamed.schemaText('sql'), unnamed.columns.length)
})

test('a table under a folder that looks like a partition keeps its own values', async (t) => {
  const ids = await writtenByDuckdb(t, 'SELECT i AS id FROM range(9) t(i)')
  const folder = await temporaryFolder(t, { 'id=7/table/k=1/a.parquet': ids })
  for (const from of ['id=7/table', 'id=7/table/k=1/a.parquet'])
    await assertSameRows(t, join(folder, from), [{ filter: 'id < 3' }])
})

test('partitions mean the same in DuckDB when stored too, at uneven depths, and past int64', async (t) => {
  const part = (id: number, rest = '') => writtenByDuckdb(t, `SELECT ${id} AS id ${rest}`)
  const stored = await temporaryFolder(t, {
    'k=1/a.parquet': await part(1, ', 5 AS k'),
    'k=2/a.parquet': await part(2, ', 6 AS k'),
  })
  await assertSameRows(t, stored, [{ filter: 'k = 6' }])
  const uneven = await temporaryFolder(t, { 'k=1/j=x/a.parquet': await part(1), 'k=2/a.parquet': await part(2) })
  await assertSameRows(t, uneven, [{ filter: 'j IS NULL' }, { filter: "j = 'x' AND k = 1" }])
  const huge = await temporaryFolder(t, {
    'k=18446744073709551615/a.parquet': await part(1),
    'k=2/a.parquet': await part(2),
  })
  await assertSameRows(t, huge, [{ filter: 'k > 10' }, { sort: [{ column: 'k' }] }])
})

test('LIKE on a UTC timestamp matches its cell text in DuckDB too', async (t) => {
  const select =
    "SELECT i AS id, TIMESTAMPTZ '2024-01-05 00:00:00+00' + to_seconds(i * 1800) AS moment FROM range(9) t(i)"
  const path = await temporaryFile(t, await writtenByDuckdb(t, select))
  await assertSameRows(t, path, [{ filter: "moment LIKE '% 01:__:00Z'" }, { search: ':30:00z' }])
})

test('lists and structs sort by value, and a field is a column', async (t) => {
  const select = `SELECT i AS id, CASE WHEN i % 7 > 0 THEN list_resize([i * 37 % 101, NULLIF(i % 3, 0)], i % 3) END AS items,
    {'a': NULLIF(i * 13 % 11, 4), 'b': (i % 12)::VARCHAR} AS pair FROM range(200) t(i)`
  const path = await temporaryFile(t, await writtenByDuckdb(t, select))
  const table = await opened(t, path)
  for (const column of ['items', 'pair', 'pair.b']) {
    for (const descending of [false, true]) {
      const order = `${column} ${descending ? 'DESC' : 'ASC'} NULLS LAST, id`
      const rows = await table.rows({ columns: ['id', 'pair.a'], sort: [{ column, descending }] })
      assert.deepEqual(
        rows,
        await duckdb(`SELECT id::VARCHAR, pair.a::VARCHAR FROM '${path}' t ORDER BY ${order.replace(/id$/, 't.id')}`),
      )
    }
  }
  assert.equal((await table.profile('pair.a')).max, '10')
})
