import assert from 'node:assert/strict'
import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { duckdb, duckdbRows } from '../support/duckdb.ts'
import { fixture, fixtureBytes, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { floorplan } from '../support/process.ts'

test('rewrite follows its options, and a dry run gives the size and writes nothing', async (t) => {
  const folder = await temporaryFolder(t)
  const output = join(folder, 'out.parquet')
  const args = ['rewrite', fixture(TRIPS), '-o', output, '--codec', 'gzip', '--sort', 'id:desc', '--bloom', 'id']
  const predicted = JSON.parse((await floorplan(...args, '--dry-run', '--json')).stdout) as { after: number }
  assert.deepEqual(await readdir(folder), [])

  const { status, stderr } = await floorplan(...args)
  assert.equal(status, 0, stderr)
  assert.equal((await stat(output)).size, predicted.after)
  assert.deepEqual(await duckdbRows(output), (await duckdbRows(fixture(TRIPS))).reverse())
  const chunks = `SELECT compression, path_in_schema FROM parquet_metadata('${output}') WHERE bloom_filter_offset > 0`
  assert.deepEqual(await duckdb(chunks), [['GZIP', 'id']])
})

test("rewrite makes one file of a folder's", async (t) => {
  const output = join(await temporaryFolder(t), 'out.parquet')
  assert.match((await floorplan('rewrite', fixture('hive/trips'), '-o', output)).stderr, /in 1 row group/)
  assert.equal((await floorplan('diff', fixture('hive/trips'), output)).status, 0)
})

test('rewrite needs an output that is not its input', async (t) => {
  const path = await temporaryFile(t, fixtureBytes(TRIPS))
  assert.match((await floorplan('rewrite', path)).stderr, /-o, or give --dry-run/)
  const { status, stderr } = await floorplan('rewrite', path, '-o', path)
  assert.equal(status, 2)
  assert.match(stderr, /is an input/)
  assert.deepEqual(await readFile(path), fixtureBytes(TRIPS))
})
