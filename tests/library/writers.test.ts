// What ordinary writers do by default, and which once cost rows, time or memory.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { quotedString } from '@duckdb/node-api'
import type { Query } from 'parquet-floorplan'
import { duckdb, writtenByDuckdb } from '../support/duckdb.ts'
import { temporaryFile, temporaryFolder } from '../support/fixtures.ts'
import { bytesOf, opened } from '../support/tables.ts'

test('typed literals, zones, intervals and escapes mean what they do in DuckDB', async (t) => {
  const select = `SELECT DATE '2024-02-10' + i::INT AS day, TIMESTAMP '2024-02-15' + INTERVAL (i) HOUR AS moment,
    INTERVAL (i) DAY AS span, unhex('6100' || hex((48 + i % 3)::UTINYINT)) AS bytes,
    (i - 10)::INT AS n, (i / 100 + 0.9)::DECIMAL(9, 2) AS money FROM range(20) t(i)`
  const path = await temporaryFile(t, await writtenByDuckdb(t, select))
  const table = await opened(t, path)
  for (const [filter, theirs = filter] of [
    ["day < TIMESTAMP '2024-02-15 08:30'"],
    ["day < '2024-02-15 08:30'"],
    ["moment >= DATE '2024-02-15 08:30'"],
    ["moment < '2024-02-15T08:30:00+02:00'"],
    ["moment < TIMESTAMPTZ '2024-02-15 08:30:00+02'", "moment < '2024-02-15 06:30'"],
    ["n > '1.5'"],
    ["n <= '-9.5'"],
    ["n = '0.04'"],
    ["money = '0.995'"],
    ["span > 'P0M2DT0S'", 'span > INTERVAL 2 DAY'],
    ["bytes = 'a\\x001'"],
  ]) {
    const [[count]] = await duckdb(`SELECT count(*)::INT FROM ${quotedString(path)} WHERE ${theirs}`)
    assert.deepEqual([filter, await table.count({ filter })], [filter, count])
    assert.equal((await duckdb(await table.sql({ filter }))).length, count)
  }
})

test('a nested column is matched by its text, and has no order', async (t) => {
  const table = await opened(t, new Blob([await writtenByDuckdb(t, 'SELECT [i, 1] AS list FROM range(20) t(i)')]))
  assert.equal(await table.count({ filter: "list = '[3,1]'" }), 1)
  await assert.rejects(table.count({ filter: "list > '[3,1]'" }), { code: 'bad-query' })
})

test("Polars' bounds for wide decimals skip nothing", async (t) => {
  const bytes = await writtenByDuckdb(t, 'SELECT (i - 5)::DECIMAL(30, 2) AS money FROM range(10) t(i)')
  const minusFive = Buffer.from('fffffffffffffffffffffffffffffe0c', 'hex')
  const footer = bytes.subarray(bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8))
  for (let at; (at = footer.indexOf(minusFive)) >= 0;) footer.fill(0, at, at + minusFive.length)
  const filter = 'money < 0'
  assert.equal(await (await opened(t, new Blob([bytes]))).count({ filter }), 0)
  footer.write('Polars', footer.indexOf('DuckDB'))
  assert.equal(await (await opened(t, new Blob([bytes]))).count({ filter }), 5)
})

test('a huge page is read once, however many windows it fills', async (t) => {
  const select = 'SELECT repeat(md5(i::VARCHAR), 16) AS a, repeat(md5((-i)::VARCHAR), 16) AS b FROM range(100000) t(i)'
  const file = new Blob([await writtenByDuckdb(t, select)])
  const table = await opened(t, file)
  for (const offset of [0, 100, 200, 50_000, 99_900])
    assert.equal((await table.rows({ offset, limit: 100 })).length, 100)
  assert.ok(table.bytesRead < 1.2 * file.size, `It read ${table.bytesRead} bytes of ${file.size}`)
})

test('a long string that a dictionary repeats is exported in small pieces', async (t) => {
  const select = "SELECT repeat('prompt ', 30) AS prompt FROM range(300000)"
  const table = await opened(t, new Blob([await writtenByDuckdb(t, select)]))
  const sizes = []
  for await (const piece of table.export({ header: false })) sizes.push(piece.length)
  assert.equal(
    sizes.reduce((sum, size) => sum + size),
    300_000 * 211,
  )
  assert.ok(Math.max(...sizes) < 20e6)
})

test('in a folder, nested types widen and a partition key may be stored by only some files', async (t) => {
  const folder = await temporaryFolder(t, {
    'year=2023/a.parquet': await writtenByDuckdb(t, 'SELECT [1::INT] AS list, 2023::SMALLINT AS year'),
    'year=2024/b.parquet': await writtenByDuckdb(t, 'SELECT [5000000000] AS list'),
  })
  const table = await opened(t, folder)
  assert.deepEqual(
    table.columns.map(({ type }) => type),
    ['list<int64>', 'int16'],
  )
  assert.deepEqual(await table.rows({ filter: 'year = 2024' }), [['[5000000000]', '2024']])
  assert.deepEqual(await table.rows({ filter: 'year = 2023' }), [['[1]', '2023']])
})

test("a sorted export leaves out pandas' labels by position, and keeps other keys", async (t) => {
  const pandas =
    '{"index_columns": [{"kind": "range", "name": null, "start": 10, "stop": 13, "step": 1}], "columns": []}'
  const options = `KV_METADATA {pandas: '${pandas}', other: 'kept'}`
  const table = await opened(t, new Blob([await writtenByDuckdb(t, 'SELECT -i AS x FROM range(3) t(i)', options)]))
  const indexOf = async (query: Query) => {
    const copy = await opened(t, new Blob([await bytesOf(table.export({ format: 'parquet', ...query }))]))
    const values = Object.fromEntries((await copy.overview()).keyValue.map(({ key, value }) => [key, value]))
    assert.equal(values.other, 'kept')
    return (JSON.parse(values.pandas!) as { index_columns: unknown[] }).index_columns
  }
  assert.deepEqual(await indexOf({ offset: 1 }), [{ kind: 'range', name: null, start: 11, stop: 13, step: 1 }])
  assert.deepEqual(await indexOf({ sort: [{ column: 'x' }] }), [])
})
