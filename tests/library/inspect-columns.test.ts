import assert from 'node:assert/strict'
import { test } from 'node:test'
import { quotedString } from '@duckdb/node-api'
import { duckdb } from '../support/duckdb.ts'
import { expected, fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'
import { assertLike } from './inspect-checks.ts'

test('a column’s totals are those of its values', async (t) => {
  const totals = await (await openFixture(t, TRIPS)).leafTotals()
  const { columns, rows } = expected('trips')
  const cells = (leaf: number) => rows.map((row) => row[leaf]).filter((cell) => cell !== null)
  assert.deepEqual(
    totals.map(({ values, nulls }) => [values, nulls]),
    columns.map((_, leaf) => [rows.length, rows.length - cells(leaf).length]),
  )
  assertLike(totals[0], { min: '0', max: '999', plainSize: 8000, codecs: ['ZSTD'] })
  const city = columns.indexOf('city')
  const plainSize = cells(city).reduce((sum, cell) => sum + 4 + Buffer.byteLength(cell), 0)
  assert.equal(totals[city].plainSize, plainSize)
})

test('bounds are placed across the whole column', async (t) => {
  const table = await openFixture(t, TRIPS)
  assert.deepEqual(
    await table.bounds({ leaf: 0 }),
    [0, 250, 500, 750].map((id) => ({ min: `${id}`, max: `${id + 249}`, low: id / 999, high: (id + 249) / 999 })),
  )
  const types = await openFixture(t, 'types/plain.parquet')
  for (const leaf of types.columns.keys()) {
    for (const bounds of await types.bounds({ leaf })) {
      assert.ok(!bounds || (bounds.low >= 0 && bounds.low <= bounds.high && bounds.high <= 1), JSON.stringify(bounds))
    }
  }
})

test('statistics that the check finds wrong are marked, and left out of totals and bounds', async (t) => {
  const bytes = fixtureBytes('trips/snappy.parquet')
  const { footer } = await (await opened(t, new Blob([bytes]))).overview()
  const max = Buffer.from(BigInt64Array.of(249n).buffer)
  for (let at = bytes.indexOf(max, footer!.start); at >= 0; at = bytes.indexOf(max, at)) bytes[at] = 100
  const table = await opened(t, new Blob([bytes]))
  assert.equal((await table.leafTotals())[0].min, '0')
  await table.check()
  assert.match((await table.chunks())[0].statistics?.untrusted ?? '', /wrong/)
  assert.equal((await table.leafTotals())[0].min, undefined)
  assert.deepEqual(await table.bounds({ leaf: 0 }), [null, null, null, null])
})

test('the schema as a Parquet message', async (t) => {
  const trips = (await (await openFixture(t, TRIPS)).schemaText('parquet')).split('\n')
  assert.deepEqual(trips.slice(0, 2), ['message schema {', '  optional int64 id;'])
  assert.ok(trips.includes('  optional binary city (STRING);'))
  assert.match(trips.join('\n'), /optional fixed_len_byte_array\(\d+\) fare \(DECIMAL\(\d+,2\)\);/)
  assert.match(
    await (await openFixture(t, 'nested/pyarrow.parquet')).schemaText('parquet'),
    /\n {2}optional group \w+ \(LIST\) \{\n {4}repeated group list \{\n {6}optional \w+ element.*;\n {4}\}\n {2}\}\n/,
  )
})

test('the schema as JSON is the overview’s', async (t) => {
  const table = await openFixture(t, 'nested/pyarrow.parquet')
  assert.deepEqual(JSON.parse(await table.schemaText('json')), (await table.overview()).schema)
})

for (const name of [TRIPS, 'nested/pyarrow.parquet', 'types/plain.parquet', 'markup/pyarrow.parquet']) {
  test(`the SQL for ${name} makes the table that DuckDB reads`, async (t) => {
    await duckdb(await (await openFixture(t, name)).schemaText('sql'))
    const table = name.split(/[/.]/)[1]
    // No table can be declared with the null type, which is that of `nothing`.
    const describe = (from: string) =>
      duckdb(`SELECT column_name, column_type FROM (DESCRIBE FROM ${from}) WHERE column_name != 'nothing'`)
    const made = await describe(table)
    await duckdb(`DROP TABLE ${table}`)
    assert.deepEqual(made, await describe(quotedString(fixture(name))))
  })
}
