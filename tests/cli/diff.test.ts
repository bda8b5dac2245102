import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, fixtureBytes, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { floorplan } from '../support/process.ts'

const fileOf = async (t: TestContext, select: string) => temporaryFile(t, await writtenByDuckdb(t, select))
const prices = (price: string, rows = 100) =>
  `SELECT 'x' AS note, (${price})::DOUBLE AS price, i AS id FROM range(${rows}) t(i)`

test('diff exits with 0 for the same rows, however they are stored', async () => {
  const { status, stdout } = await floorplan('diff', fixture('trips/plain.parquet'), fixture('trips/snappy.parquet'))
  assert.equal(status, 0)
  assert.match(stdout, /SNAPPY, was UNCOMPRESSED/)
  assert.match(stdout, /Rows: [\d,]+ same, 0 added, 0 removed/)
})

test('diff exits with 1 for other rows, shows the first, and suggests a key', async (t) => {
  const [before, after] = [await fileOf(t, prices('i')), await fileOf(t, prices('i + (i = 7)::INT / 1000', 101))]
  const plain = await floorplan('diff', before, after)
  assert.equal(plain.status, 1)
  assert.match(plain.stdout, /99 same, 2 added, 1 removed[^]*id is unique in both/)

  const output = join(await temporaryFolder(t), 'changes.csv')
  const keyed = await floorplan('diff', before, after, '--key', 'id', '-n', '1', '-o', output)
  assert.match(keyed.stdout, /99 same, 1 changed, 1 added[^]*before +7 +7\.0 +x\nafter +7 +7\.001 +x\n… and 1 more/)
  assert.equal(
    await readFile(output, 'utf8'),
    '_change,note,price,id\nbefore,x,7.0,7\nafter,x,7.001,7\nadded,x,100.0,100\n',
  )

  const { stdout } = await floorplan('diff', before, after, '--key', 'id', '--tolerance', '1e-3', '--json')
  const tolerant = JSON.parse(stdout) as { same: boolean; rows: object }
  assert.deepEqual([tolerant.same, tolerant.rows], [false, { same: 100, changed: 0, added: 1, removed: 0 }])
  assert.equal((await floorplan('diff', before, after, '--schema-only')).status, 0)
})

test('diff exits with 1 for a column of another type, though the rows agree', async (t) => {
  const [before, after] = [await fileOf(t, 'SELECT 1::INT AS n'), await fileOf(t, 'SELECT 1::BIGINT AS n')]
  for (const flags of [[], ['--schema-only']]) {
    const { status, stdout } = await floorplan('diff', before, after, ...flags)
    assert.equal(status, 1)
    assert.match(stdout, /n +int32 to int64/)
  }
})

test('diff compares two versions of one table', async () => {
  const table = fixture('lakes/delta-trips')
  assert.equal((await floorplan('diff', table, table, '--since', '0')).status, 1)
  assert.equal((await floorplan('diff', table, table, '--since', '0', '--at', '0')).status, 0)
})

test('diff exits with 2 when it cannot compare, and never writes over a table', async (t) => {
  const [sound, cut] = [await fileOf(t, prices('i')), await temporaryFile(t, fixtureBytes(TRIPS).subarray(0, 900))]
  const cases: [string[], RegExp][] = [
    [[sound, cut], /cut short/],
    [[sound, sound, '--key', 'note'], /key repeats/],
    [[sound, sound, '--key', 'id', '--tolerance', 'much'], /tolerance/],
    [[cut, sound, '-o', sound], /is an input/],
  ]
  for (const [args, message] of cases) {
    const { status, stderr } = await floorplan('diff', ...args)
    assert.equal(status, 2)
    assert.match(stderr, message)
  }
})
