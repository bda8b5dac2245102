import assert from 'node:assert/strict'
import { test } from 'node:test'
import { duckdb, writtenByDuckdb } from '../support/duckdb.ts'
import { temporaryFile } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'

test('`contains` takes wildcards and backslashes as themselves', async (t) => {
  const select = String.raw`SELECT unnest(['50%', '500', 'a_b', 'axb', 'c\d', 'cd']) AS text`
  const from = await temporaryFile(t, await writtenByDuckdb(t, select))
  const table = await opened(t, from)
  for (const value of ['50%', 'a_b', 'c\\d']) {
    const filter = await table.condition({ column: 'text', is: 'contains', value })
    assert.deepEqual(await table.rows({ filter }), [[value]])
    assert.deepEqual(await duckdb(await table.sql({ filter, from })), [[value]])
  }
})

test('a string that is not UTF-8 matches the filter of its own cell', async (t) => {
  const bytes = await writtenByDuckdb(t, "SELECT unnest(['caf?', 'cafe']) AS text", 'COMPRESSION uncompressed')
  for (let at; (at = bytes.indexOf('caf?')) >= 0;) bytes[at + 3] = 0xe9
  const table = await opened(t, new Blob([bytes]))
  const filter = await table.condition({ column: 0, is: '=', value: 'caf\\xe9' })
  assert.deepEqual(await table.rows({ filter, prune: false }), [['caf\\xe9']])
})

test("a profile's top lists only values that are the commonest, with their true counts", async (t) => {
  const select = `SELECT CASE WHEN i % 50 = 0 THEN i % 200 ELSE hash(i) % 150000 END::BIGINT AS price FROM range(600000) t(i)`
  const path = await temporaryFile(t, await writtenByDuckdb(t, select))
  const { top } = await (await opened(t, path)).profile('price')
  const counts = await duckdb(
    `SELECT price::VARCHAR, count(*)::INT FROM '${path}' GROUP BY 1 ORDER BY 2 DESC LIMIT 100`,
  )
  assert.ok(top.length >= 4)
  assert.deepEqual(
    top.map(({ count }) => count),
    counts.slice(0, top.length).map(([, count]) => count),
  )
  for (const { value, count } of top) assert.equal(counts.find(([price]) => price === value)?.[1], count)
})

test('partitions of dates compare as dates, and two spellings are two values', async (t) => {
  const part = await writtenByDuckdb(t, 'SELECT 1 AS id')
  const paths = ['_day=2024-01-04/version=1.1/k=NULL', '_day=2024-01-05/version=1.10/k=7']
  const table = await opened(
    t,
    paths.map((path) => new File([part], `${path}/part.parquet`)),
  )
  const second = [['1', '2024-01-05', '1.10', '7']]
  for (const filter of ["_day >= '2024-01-05 00:00'", "version = '1.10'", 'k < 10', 'k IS NOT NULL'])
    assert.deepEqual(await table.rows({ filter }), second, filter)
})

test("a Spark stream's folder holds only the parts that its log has committed", async (t) => {
  const part = async (id: number) => new File([await writtenByDuckdb(t, `SELECT ${id} AS id`)], `part-${id}.parquet`)
  const batch = (number: number, id: number) =>
    new File([`v1\n{"path":"s3://moved/part-${id}.parquet","action":"add"}`], `_spark_metadata/${number}`)
  const parts = [await part(1), await part(2), await part(3)]
  assert.deepEqual(await (await opened(t, [...parts, batch(0, 1), batch(1, 3)])).rows(), [['1'], ['3']])
  await assert.rejects(opened(t, [...parts, batch(0, 1), batch(2, 3)]), { code: 'log-damaged' })
})

test('parts join across letter case, struct fields and exact widenings', async (t) => {
  const table = await opened(t, [
    new File([await writtenByDuckdb(t, "SELECT 1::BIGINT AS Amount, {'a': 1} AS s")], '1.parquet'),
    new File([await writtenByDuckdb(t, "SELECT 2.5::DOUBLE AS amount, {'b': 'x', 'A': 2} AS s")], '2.parquet'),
  ])
  assert.deepEqual(await table.rows(), [
    ['1.0', '{"a":1,"b":null}'],
    ['2.5', '{"a":2,"b":"x"}'],
  ])
})

test('a search with a point finds the timestamps that have such a fraction', async (t) => {
  const select =
    "SELECT TIMESTAMP '1969-12-31 23:00:00' + to_milliseconds(i * 1000 + (i % 100 = 6)::INT * 940) AS moment FROM range(9000) t(i)"
  const table = await opened(t, new Blob([await writtenByDuckdb(t, select)]))
  assert.equal(await table.count({ search: '6.94' }), 90)
  assert.equal(await table.count({ filter: "moment NOT LIKE '%.%'" }), 8910)
})
