import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { flippedTrips } from '../support/damage.ts'
import { duckdbRows } from '../support/duckdb.ts'
import { fixture, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { floorplan } from '../support/process.ts'

const trips = fixture(TRIPS)

test('sql writes CSV to a pipe, or the format that is asked for', async (t) => {
  const query = 'SELECT id, city FROM data WHERE id < 2'
  assert.deepEqual(await floorplan('sql', trips, query), { status: 0, stdout: 'id,city\n0,\n1,Berlin\n', stderr: '' })
  const { stdout } = await floorplan('sql', trips, query, '--format', 'jsonl')
  assert.equal(stdout, '{"id":0,"city":null}\n{"id":1,"city":"Berlin"}\n')
  const output = join(await temporaryFolder(t), 'result.parquet')
  assert.equal((await floorplan('sql', trips, 'SELECT * FROM data', '-o', output)).status, 0)
  assert.deepEqual(await duckdbRows(output), await duckdbRows(trips))
})

test('sql points at a mistake, and exits with 2', async () => {
  assert.deepEqual(await floorplan('sql', trips, 'SELECT id,\n  ctiy FROM data'), {
    status: 2,
    stdout: '',
    stderr: 'floorplan: There is no column ctiy. Did you mean city?\n    ctiy FROM data\n    ^^^^\n',
  })
})

test('sql fails on damage, and with --salvage says what it left out', async (t) => {
  const path = await temporaryFile(t, flippedTrips())
  assert.equal((await floorplan('sql', path, 'SELECT count(code) AS n')).status, 1)
  const { status, stderr } = await floorplan('sql', path, 'SELECT count(code) AS n', '--salvage')
  assert.equal(status, 0)
  assert.match(stderr, /Left out 10 rows/)
})
