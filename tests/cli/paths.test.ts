import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import type { Report } from 'parquet-floorplan'
import { flippedTrips } from '../support/damage.ts'
import { writeLarge, writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { FLOORPLAN, floorplan, onTerminal, run, shell } from '../support/process.ts'

const [trips, bytes, hive] = [fixture(TRIPS), fixtureBytes(TRIPS), fixture('hive/trips')]
const quiet = (stdout: string) => ({ status: 0, stdout, stderr: '' })

test('several paths and a quoted glob are one table, with their partitions', async () => {
  const whole = await floorplan('export', hive)
  assert.deepEqual(await floorplan('export', `${hive}/**/*.parquet`), whole)
  assert.deepEqual(await shell('"$0" export "$1"/*', hive), whole)
  assert.deepEqual(await shell('cd "$1" && "$0" export */*/*.parquet month=2', hive), whole)
  assert.deepEqual(
    await floorplan('sql', `${hive}/*/*/part-10.*`, 'SELECT DISTINCT month, depot'),
    quiet('month,depot\n2,Oslo\n'),
  )
  assert.deepEqual(
    await floorplan('sql', trips, fixture('trips/plain.parquet'), 'SELECT count(*) AS n'),
    quiet('n\n2000\n'),
  )
})

test('a glob passes over hidden names, and a path that a table would hide is refused', async (t) => {
  const names = ['a.parquet', 'b[1].parquet', '_temporary/c.parquet', '_d.parquet']
  const cwd = await temporaryFolder(t, Object.fromEntries(names.map((name) => [name, bytes])))
  const count = (...paths: string[]) => run(FLOORPLAN, ['count', ...paths], { cwd })
  assert.deepEqual(await count('**/*.parquet'), quiet('2000\n'))
  assert.deepEqual(await count('b[1].parquet'), quiet('1000\n'))
  assert.deepEqual(await count('_temporary/*'), quiet('1000\n'))
  const failures = {
    '_d.parquet': /leaves out "_d\.parquet"/,
    '*.orc': /No file or folder matches \*\.orc/,
    '-': /is a stream/,
  }
  for (const [path, message] of Object.entries(failures)) {
    const { status, stderr } = await count('a.parquet', path)
    assert.equal(status, 2)
    assert.match(stderr, message)
  }
})

test('a file comes through a pipe, however large', async (t) => {
  for (const line of [
    'cat "$1" | "$0" count -',
    '"$0" count - < "$1"',
    '"$0" count <(cat "$1")',
    'cat "$1" | "$0" count /dev/stdin',
  ]) {
    assert.deepEqual(await shell(line, trips), quiet('1000\n'), line)
  }
  const chained = '"$0" export "$1" --format parquet | "$0" count - --where "id >= 7"'
  assert.deepEqual(await shell(chained, await writeLarge(t, 400_000)), quiet('399993\n'))
  assert.equal((await shell('head -c 5000 "$1" | "$0" check -', trips)).status, 1)
  assert.match((await shell('"$0" check - < /dev/null')).stdout, /\(empty\)/)
  assert.match(await onTerminal(80, 'count', '-'), /Standard input is a terminal/)
})

test('check prints a line for each path, and exits with the worst status', async (t) => {
  const cwd = await temporaryFolder(t, { 'a-2.parquet': bytes, 'a-10.parquet': flippedTrips(), 'b.parquet': bytes })
  const check = (...args: string[]) => run(FLOORPLAN, ['check', ...args], { cwd })
  assert.equal((await check('a-2.parquet', 'b.parquet')).status, 0)

  const globbed = await check('*.parquet')
  assert.equal(globbed.status, 1)
  assert.match(globbed.stdout, /^a-2\.parquet: ok: .*\na-10\.parquet: damaged: .*\nb\.parquet: ok: .*\n$/)

  const paths = ['absent.parquet', 'a-10.parquet', 'b.parquet']
  const [text, json] = [await check(...paths), await check(...paths, '--json')]
  assert.deepEqual([text.status, json.status], [2, 2])
  assert.match(text.stdout, /^absent\.parquet: failed: .*no such file.*\n.*\nb\.parquet: ok: /)
  const reports = JSON.parse(json.stdout) as (Report & { path: string })[]
  assert.deepEqual(
    reports.map(({ path, verdict }) => [path, verdict]),
    [
      [paths[0], undefined],
      [paths[1], 'damaged'],
      [paths[2], 'ok'],
    ],
  )
})

test('check does not pass for want of a reader', async (t) => {
  const names = Array.from({ length: 30 }, (_, i) => [`${i}.parquet`, i < 29 ? bytes : flippedTrips()] as const)
  const folder = await temporaryFolder(t, Object.fromEntries(names))
  assert.equal((await shell('"$0" check "$1/*" | head -n 1', folder)).status, 1)
})

test('--strict fails a folder whose parts disagree on a type', async (t) => {
  const [numbers, texts] = [await writtenByDuckdb(t, 'SELECT 1 AS id'), await writtenByDuckdb(t, "SELECT 'a' AS id")]
  const folder = await temporaryFolder(t, { 'a.parquet': numbers, 'b.parquet': texts })
  assert.equal((await floorplan('check', folder)).status, 0)
  assert.equal((await floorplan('check', '--strict', folder)).status, 1)
  assert.equal((await floorplan('check', '--strict', trips)).status, 0)
  const { status, stdout } = await floorplan('check', '--strict', folder, join(folder, 'a.parquet'))
  assert.equal(status, 1)
  assert.match(stdout, /^.*: ok: .* Warnings: schema-drift\.\n/)
})
