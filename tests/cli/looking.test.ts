import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { Advice, Column, Profile } from 'parquet-floorplan'
import { flippedTrips } from '../support/damage.ts'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { floorplan, onTerminal } from '../support/process.ts'

const trips = fixture(TRIPS)
const quiet = (...lines: string[]) => ({ status: 0, stdout: `${lines.join('\n')}\n`, stderr: '' })
const json = async <T>(...args: string[]) => JSON.parse((await floorplan(...args, '--json')).stdout) as T

/** What stays on the terminal, once the line of progress has been cleared. */
const shown = async (width: number, ...args: string[]) => (await onTerminal(width, ...args)).split('\r\x1b[K').at(-1)!

test('head prints the first rows, aligned or as JSON', async () => {
  const args = ['head', trips, '-n', '2', '--columns', 'id,city']
  assert.deepEqual(await floorplan(...args), quiet('id  city', ' 0  NULL', ' 1  Berlin'))
  assert.deepEqual(await json(...args, '--where', 'id > 0', '-n', '1'), [{ id: 1, city: 'Berlin' }])
  assert.equal((await floorplan('head', trips)).stdout.trimEnd().split('\n').length, 1 + 10)
  assert.deepEqual(await floorplan(...args, '-n', '0'), quiet('id  city'))
})

test('head and profile stop at damage, and with --salvage show what is lost', async (t) => {
  const args = [await temporaryFile(t, flippedTrips()), '--columns', 'code']
  assert.equal((await floorplan('head', ...args, '-n', '1000')).status, 1)
  assert.equal((await floorplan('head', ...args, '-n', '1000', '--salvage')).stdout.match(/\(lost: page-/g)?.length, 10)
  assert.equal((await floorplan('profile', ...args)).status, 1)
  assert.match((await floorplan('profile', ...args, '--salvage')).stderr, /Left out 10 lost cells of code/)
})

test("rows fit a terminal's width, with numbers whole and the other columns named", async (t) => {
  const rows = `SELECT * FROM (VALUES (123456789012345678, '日本語の長いテキストがここにあります', 'x', 'y'),
    (1, 'line' || chr(10) || 'break, then more', 'some text that is long', 'z')) AS t(n, text, more, last)`
  const path = await temporaryFile(t, await writtenByDuckdb(t, rows))
  const narrow = [
    '                 n  text',
    '123456789012345678  日本語の長いテキス…',
    '                 1  line\\u000abreak, th…',
    'No room for 2 more columns: more, last\n',
  ].join('\n')
  assert.equal(await shown(40, 'head', path), narrow)
  assert.equal(await shown(40, 'sql', path, 'SELECT *'), narrow)
  assert.match(
    await shown(100, 'head', path),
    /^123456789012345678 {2}日本語の長いテキストがここにあります {2}x {23}y$/m,
  )
  const lines = (await shown(60, 'profile', trips)).split('\n')
  assert.ok(lines.length > 12 && lines.every((line) => line.length <= 60))
})

test('count prints a bare number', async () => {
  assert.deepEqual(await floorplan('count', trips), quiet('1000'))
  assert.deepEqual(await json('count', trips, '--where', 'id < 7'), { count: 7 })
  assert.equal((await floorplan('count', trips, '--where', 'id <')).status, 2)
})

test('schema prints names and types', async () => {
  assert.match((await floorplan('schema', trips)).stdout, /^column +type\nid +int64\n.*^fare +decimal\(9, 2\)$/ms)
  const { name, partition } = (await json<Column[]>('schema', fixture('hive/trips'))).at(-1)!
  assert.deepEqual([name, partition], ['depot', true])
})

test('profile prints a line for each column', async () => {
  assert.deepEqual(
    await floorplan('profile', trips, '--columns', 'id', '--where', 'id < 10'),
    quiet(
      'column  type   values  nulls  distinct  min  max  mean',
      'id      int64      10      0        10  0    9     4.5',
    ),
  )
  const profiles = await json<(Column & Profile)[]>('profile', trips)
  const { name, count, nulls, min, max } = profiles[7]
  assert.deepEqual([profiles.length, name, count, nulls, min, max], [12, 'fare', 977, 23, '-4.85', '89.99'])
})

test('info prints the advice', async (t) => {
  const rows = 'SELECT range AS id, md5(range::text) || md5(range::text) AS text FROM range(100000)'
  const path = await temporaryFile(t, await writtenByDuckdb(t, rows, 'COMPRESSION uncompressed'))
  assert.match((await floorplan('info', path)).stdout, /^advice \(no-compression\): /m)
  assert.ok((await json<{ advice: Advice[] }>('info', path)).advice.some(({ topic }) => topic === 'no-compression'))
})

test('export, sql and repair take --json too', async (t) => {
  assert.deepEqual(await json('export', trips, '--columns', 'id', '--limit', '1'), [{ id: 0 }])
  assert.deepEqual(await json('sql', trips, 'SELECT count(*) AS n'), [{ n: 1000 }])
  const [input, output] = [await temporaryFile(t, flippedTrips()), await temporaryFile(t, '')]
  assert.equal((await json<{ rows: number }>('repair', input, '-o', output)).rows, 990)
})

test('every command has --json, and an example in its help', async () => {
  const commands = [...(await floorplan('--help')).stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name)
  assert.ok(commands.length >= 9)
  for (const name of commands) {
    assert.match((await floorplan(name, '--help')).stdout, new RegExp(`--json.*Example:\n {2}floorplan ${name} `, 's'))
  }
})

test('a mistyped command suggests the right one', async () => {
  for (const [typed, meant] of Object.entries({ chekc: 'check', shema: 'schema', Head: 'head' })) {
    const { status, stderr } = await floorplan(typed, trips, '--json')
    assert.equal(status, 2)
    assert.match(stderr, new RegExp(`unknown command '${typed}'.*Did you mean ${meant}\\?`, 's'))
  }
})
