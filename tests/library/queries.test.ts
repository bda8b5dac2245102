import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import type { Query, Table } from 'parquet-floorplan'
import { duckdb, writeLarge } from '../support/duckdb.ts'
import { expected, filesIn, fixture, fixtureBytes, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'
import { filter, sort } from './filters.ts'

const trips = expected('trips')
const idsOf = async (table: Table, query: Query) => (await table.rows({ ...query, columns: ['id'] })).flat()
const duckdbIds = async (sql: string) => (await duckdb(sql)).map(([id]) => id)

for (const name of filesIn('trips')) {
  test(`pruning ${name} drops no matching row`, async (t) => {
    const table = await openFixture(t, name)
    const property = fc.asyncProperty(filter, async (filter) => {
      const all = await idsOf(table, { filter, prune: false })
      assert.deepEqual(await idsOf(table, { filter }), all)
      assert.equal(await table.count({ filter }), all.length)
    })
    await fc.assert(property, { seed: name.length, numRuns: 100 })
  })
}

// DuckDB's own pruning overlooks NaN, so it is given the file that has no statistics.
const UNPRUNABLE = fixture('trips/plain.parquet')

test('a filter means what it means in DuckDB', async (t) => {
  const table = await openFixture(t, TRIPS)
  const property = fc.asyncProperty(filter, async (filter) => {
    assert.deepEqual(await idsOf(table, { filter }), await duckdbIds(`SELECT id FROM '${UNPRUNABLE}' WHERE ${filter}`))
  })
  await fc.assert(property, { seed: 1, numRuns: 400 })
})

test('the SQL of a view gives the same rows in DuckDB', async (t) => {
  const table = await openFixture(t, TRIPS)
  const search = fc.constantFrom(undefined, undefined, 'éclair', "IT'S", '50%', '_', 'lima', '2024-02-1')
  const view = fc.record({ filter: fc.option(filter, { nil: undefined }), sort, search, offset: fc.nat(40) })
  const property = fc.asyncProperty(view, async (view) => {
    const query = { ...view, limit: 30, columns: ['id'], searchColumns: ['city', 'note', 'day'] }
    assert.deepEqual(await duckdbIds(await table.sql({ ...query, from: UNPRUNABLE })), await idsOf(table, query))
  })
  await fc.assert(property, { seed: 2, numRuns: 100 })
})

test('names, values and paths stay text in filters and SQL', async (t) => {
  const from = await temporaryFile(t, fixtureBytes('markup/pyarrow.parquet'), "it's.parquet")
  const table = await opened(t, from)
  for (const [value] of expected('markup').rows) {
    const filter = await table.condition(value === null ? { column: 0, is: 'null' } : { column: 0, is: '=', value })
    assert.equal(await table.count({ filter }), value === null ? 2 : 1)
    assert.deepEqual((await duckdb(await table.sql({ filter, columns: [0], from })))[0], [value])
  }
})

test("the SQL of a folder's view gives the same rows in DuckDB", async (t) => {
  const from = fixture('hive/trips')
  const table = await opened(t, from)
  const query = { filter: 'month > 2 OR id < 3', columns: ['id'], sort: [{ column: 'id', descending: true }] }
  assert.deepEqual(await duckdbIds(await table.sql({ ...query, from })), await idsOf(table, query))
})

test('each kind of pruning is used', async (t) => {
  const reasons = async (name: string, filter: string) => {
    const { skipped } = await (await openFixture(t, name)).explain({ filter })
    return [...new Set(skipped.map(({ by }) => by))].sort()
  }
  assert.deepEqual(await reasons(TRIPS, 'id = 300'), ['page-index', 'statistics'])
  assert.deepEqual(await reasons(TRIPS, "code = 'T-80000'"), ['bloom-filter'])
  assert.deepEqual(await reasons('trips/snappy.parquet', "city = 'Lb'"), ['dictionary', 'statistics'])
})

test('a search looks in cell text, in any letter case', async (t) => {
  const table = await openFixture(t, TRIPS)
  for (const search of ['KRAKÓW', 'Éclair', '東', '-02-15 0', '.125', 'nan', 'absent']) {
    const matching = trips.rows.filter((row) => row.some((cell) => cell?.toLowerCase().includes(search.toLowerCase())))
    assert.deepEqual(await table.rows({ search }), matching)
  }
})

test('an error in a filter has its place', async (t) => {
  const table = await openFixture(t, TRIPS)
  await assert.rejects(table.count({ filter: "city = '東京' AND fair > 1" }), { code: 'bad-query', position: [16, 20] })
})

test("a profile has DuckDB's figures, and each bar's filter selects its rows", async (t) => {
  const table = await openFixture(t, TRIPS)
  for (const column of ['id', 'day', 'city', 'riders', 'miles', 'fare', 'serial']) {
    const { count, nulls, min, max, distinct, histogram, top } = await table.profile(column)
    const figures = ['count(#)', 'count(*) - count(#)', 'min(#)', 'max(#)', 'count(DISTINCT #)']
    const select = figures.map((figure) => `(${figure.replaceAll('#', column)})::VARCHAR`).join()
    assert.deepEqual(
      [[count, nulls, min, max, distinct].map(String)],
      await duckdb(`SELECT ${select} FROM '${UNPRUNABLE}'`),
    )
    assert.ok(histogram.length + top.length > 0)
    for (const { filter, count } of [...histogram, ...top])
      assert.equal(filter ? await table.count({ filter }) : 0, count)
  }
})

test('a sort is right at any depth', async (t) => {
  const table = await opened(t, await writeLarge(t, 400_000))
  for (const offset of [0, 250_000, 399_998]) {
    const rows = await table.rows({ sort: [{ column: 'scattered' }], offset, limit: 2, columns: ['scattered'] })
    assert.deepEqual(rows.flat(), [offset, offset + 1].map(String))
  }
})
