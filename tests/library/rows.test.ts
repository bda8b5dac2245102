import assert from 'node:assert/strict'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import fc from 'fast-check'
import { diagnose } from 'parquet-floorplan'
import { ALL_FILES, expected, filesIn, fixture, keysOf, temporaryFolder, writeSparse } from '../support/fixtures.ts'
import { namesOf, opened, openFixture } from '../support/tables.ts'

// Its writer's null counts do differ from the nulls in rows.json.
const MISCOUNTED = 'trips/polars.parquet'

for (const name of ALL_FILES) {
  test(`${name} gives its exact rows, and raises no false alarm`, async (t) => {
    const { columns, rows } = expected(dirname(name))
    const table = await openFixture(t, name)
    assert.deepEqual(namesOf(table), columns)
    assert.equal(table.rowCount, rows.length)
    assert.deepEqual(await table.rows(), rows)

    const { verdict, findings } = await diagnose(fixture(name), { keys: keysOf(name) })
    const causes = findings.flatMap(({ severity, cause }) => (severity === 'note' ? [] : cause))
    assert.deepEqual([...new Set(causes)], name === MISCOUNTED ? ['wrong-statistics'] : [])
    assert.equal(verdict, 'ok')
  })
}

for (const name of filesIn('trips', 'nested', 'encrypted')) {
  test(`any window of ${name} equals the same rows of the whole`, async (t) => {
    const { columns: names, rows } = expected(dirname(name))
    const window = fc.record({
      offset: fc.nat(rows.length + 5),
      limit: fc.nat(130),
      columns: fc.shuffledSubarray(names, { minLength: 1 }),
    })
    // Several windows on each fresh table, so that both a first seek and one after others are covered.
    const property = fc.asyncProperty(fc.array(window, { minLength: 1, maxLength: 6 }), async (windows) => {
      const table = await openFixture(t, name)
      for (const { offset, limit, columns } of windows) {
        const wanted = rows.slice(offset, offset + limit).map((row) => columns.map((name) => row[names.indexOf(name)]))
        assert.deepEqual(await table.rows({ offset, limit, columns }), wanted)
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 12 })
  })
}

test('types read as in Arrow', async (t) => {
  const tables = await Promise.all(
    ['types/plain.parquet', 'nested/pyarrow.parquet'].map((name) => openFixture(t, name)),
  )
  const types = new Map(tables.flatMap(({ columns }) => columns.map(({ name, type }) => [name, type])))
  assert.deepEqual(
    ['uint64', 'string', 'decimal9', 'timestamp_utc', 'timestamp_ns', 'route'].map((name) => types.get(name)),
    ['uint64', 'string', 'decimal(9, 3)', 'timestamp[us, UTC]', 'timestamp[ns]', 'list<struct<x: double, y: double>>'],
  )
})

test('windows asked for at once each get their own rows', async (t) => {
  const table = await openFixture(t, 'trips/snappy.parquet')
  const offsets = [900, 0, 245, 600, 0]
  assert.deepEqual(
    await Promise.all(offsets.map((offset) => table.rows({ offset, limit: 10 }))),
    offsets.map((offset) => expected('trips').rows.slice(offset, offset + 10)),
  )
})

test('a query that makes no sense is refused', async (t) => {
  const table = await openFixture(t, 'trips/snappy.parquet')
  await assert.rejects(table.rows({ columns: ['fair'] }), { code: 'bad-query', message: /fair/ })
  for (const query of [{ columns: [12] }, { offset: -1 }, { limit: -1 }, { limit: 1.5 }, { offset: NaN }]) {
    await assert.rejects(table.rows(query), { code: 'bad-query' }, JSON.stringify(query))
  }
})

test('rows past 5 GiB are read without the bytes before them', async (t) => {
  const path = join(await temporaryFolder(t), 'sparse.parquet')
  await writeSparse(path)
  const table = await opened(t, path)
  assert.deepEqual(await table.rows(), expected('sparse').rows)
  assert.ok((await table.overview()).rowGroups[1].start > 5 * 2 ** 30)
  assert.ok(table.bytesRead < 2 ** 22, `read ${table.bytesRead} bytes`)
})

test('pictures are known by their bytes, and SVG is not one', async (t) => {
  const table = await openFixture(t, 'pictures/pyarrow.parquet')
  for (const column of ['image', 'raw']) {
    const cells = await Promise.all([0, 1, 2, 3, 4].map((row) => table.cell(row, column)))
    assert.deepEqual(
      cells.map(({ mediaType }) => mediaType),
      ['image/png', 'image/jpeg', 'image/gif', 'image/webp', undefined],
    )
  }
})
