import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmod, link, readdir, readFile, stat, symlink, watch } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { flippedTrips } from '../support/damage.ts'
import { writeLarge } from '../support/duckdb.ts'
import { fixture, fixtureBytes, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { FLOORPLAN, floorplan, onTerminal, shell } from '../support/process.ts'

const bytes = fixtureBytes(TRIPS)
const trips = fixture(TRIPS)

test('no input is written over, under any of its names', async (t) => {
  const folder = await temporaryFolder(t, { 'table/a.parquet': bytes, 'keys.json': '{}' })
  const [input, soft, hard, keys] = ['table/a.parquet', 'soft', 'hard', 'keys.json'].map((name) => join(folder, name))
  await symlink(input, soft)
  await link(input, hard)
  const attempts = [
    floorplan('repair', input, '-o', input),
    floorplan('repair', input, '-o', soft),
    floorplan('repair', soft, '-o', input),
    floorplan('repair', pathToFileURL(input).href, '-o', hard),
    floorplan('repair', trips, '--donor', input, '-o', input),
    floorplan('export', join(folder, 'table'), '-o', input),
    floorplan('export', trips, '--keys', keys, '-o', keys),
    floorplan('export', trips, join(folder, 'table/*.parquet'), '-o', input),
    shell('"$0" export "$1" >> "$1"', input),
    shell('"$0" export - -o "$1" < "$1"', input),
  ]
  for (const { status, stderr } of await Promise.all(attempts)) {
    assert.equal(status, 2)
    assert.match(stderr, /which is an input/)
  }
  assert.deepEqual([await readFile(input), await readFile(keys, 'utf8')], [bytes, '{}'])
})

test('a failure leaves the old output as it was, and nothing else', async (t) => {
  const folder = await temporaryFolder(t, { 'out.csv': 'old' })
  const failures = [
    floorplan('export', await temporaryFile(t, flippedTrips()), '-o', join(folder, 'out.csv')),
    floorplan('repair', await temporaryFile(t, 'a,b\n1,2\n'), '-o', join(folder, 'out.parquet')),
  ]
  for (const { status } of await Promise.all(failures)) assert.equal(status, 1)
  assert.deepEqual([await readdir(folder), await readFile(join(folder, 'out.csv'), 'utf8')], [['out.csv'], 'old'])
})

test('an interrupted export leaves nothing', async (t) => {
  const [input, folder] = [await writeLarge(t, 2_000_000), await temporaryFolder(t)]
  const child = spawn(FLOORPLAN, ['export', input, '-o', join(folder, 'out.csv')])
  for await (const { filename } of watch(folder)) if (filename) break
  child.kill('SIGINT')
  assert.deepEqual([await once(child, 'exit'), await readdir(folder)], [[130, null], []])
})

test('a replaced output keeps its permissions and the links to it', async (t) => {
  const output = await temporaryFile(t, 'old', 'out.csv')
  await chmod(output, 0o600)
  await symlink(output, `${output}.link`)
  await floorplan('export', trips, '--columns', 'id', '--limit', '1', '-o', `${output}.link`)
  assert.deepEqual([await readFile(output, 'utf8'), (await stat(output)).mode & 0o777], ['id\n0\n', 0o600])
})

test('a closed pipe ends the command quietly', async (t) => {
  const input = await writeLarge(t, 400_000)
  const expected = { status: 0, stdout: 'id,scattered,hash\n', stderr: '' }
  assert.deepEqual(await shell('"$0" export "$1" | head -n 1', input), expected)
  assert.deepEqual(await shell('"$0" export "$1" -o >(head -n 1)', input), expected)
})

test('a terminal gets progress, and neither escapes from a file nor Parquet', async (t) => {
  assert.match(await onTerminal(80, 'check', await writeLarge(t, 2_000_000)), /Checking \d+%.*ok: /s)
  assert.match(await onTerminal(80, 'export', fixture('markup/pyarrow.parquet')), /\\u001b]0;title\\u0007/)
  assert.match(await onTerminal(80, 'export', trips, '--format', 'parquet'), /^floorplan: Parquet is binary/)
})
