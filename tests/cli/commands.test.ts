import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import type { Metadata, Report } from 'parquet-floorplan'
import { version } from '../../package.json' with { type: 'json' }
import { ALIKE_COLUMNS, cutTrips, flippedTrips, withoutFooter } from '../support/damage.ts'
import { duckdbRows, writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, fixtureBytes, keysOf, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { floorplan } from '../support/process.ts'

const trips = fixture(TRIPS)
const quiet = (stdout: string) => ({ status: 0, stdout, stderr: '' })

test('--version and --help', async () => {
  assert.deepEqual(await floorplan('--version'), quiet(`${version}\n`))
  assert.match((await floorplan('--help')).stdout, /info.*check.*repair.*export/s)
  assert.match((await floorplan('export', '--help')).stdout, /--where/)
})

test('a usage or I/O error exits with 2 and says what is wrong', async () => {
  const errors: [string[], RegExp][] = [
    [['check'], /missing required argument/],
    [['check', 'absent.parquet'], /absent\.parquet: no such file/],
    [['absent.parquet'], /absent\.parquet: no such file/],
    [['check', trips, '--donor', 'absent.parquet'], /absent\.parquet: no such file/],
    [['repair', trips], /--output/],
    [['export', trips, '--limit', '1e3'], /whole number/],
    [['export', trips, '--format', 'xlsx'], /csv, tsv, json, jsonl, parquet/],
    [['export', trips, '--where', 'fair > 1'], /fair/],
    [['export', trips, '-o', 'absent/out.csv'], /write absent\/out\.csv: no such file/],
  ]
  for (const [args, message] of errors) {
    const { status, stdout, stderr } = await floorplan(...args)
    assert.deepEqual([status, stdout], [2, ''], `${args.join(' ')}: ${stderr}`)
    assert.match(stderr, message)
  }
})

test('info prints the schema, row groups and sizes of a file or folder', async () => {
  const { stdout } = await floorplan('info', trips)
  assert.match(stdout, /^1,000 rows, 12 columns, 4 row groups, [\d.]+ kB\nWritten by parquet-cpp-arrow/)
  assert.match(stdout, /^fare +decimal\(9, 2\) +optional .* ZSTD /m)
  assert.match(stdout, /^ +3 +250 /m)

  const { rowCount, rowGroups } = JSON.parse((await floorplan('info', trips, '--json')).stdout) as Metadata
  assert.deepEqual([rowCount, rowGroups[3].chunks[0].statistics?.min], [1000, '750'])
  assert.match(
    (await floorplan('info', fixture('hive/trips'))).stdout,
    /^month .*\(partition\).*part-10\.parquet +20 /ms,
  )
})

test("a file's text cannot drive the terminal", async () => {
  const { stdout } = await floorplan('info', fixture('markup/pyarrow.parquet'))
  assert.ok(stdout.includes('\\u001b[31mred') && !stdout.includes('\x1b'))
})

test('check exits by its verdict', async (t) => {
  const verdicts: [string, number, string][] = [
    [trips, 0, 'ok'],
    [await temporaryFile(t, flippedTrips()), 1, 'damaged'],
    [await temporaryFile(t, 'a,b\n1,2\n'), 1, 'unreadable'],
  ]
  for (const [path, code, verdict] of verdicts) {
    const [text, json] = await Promise.all([floorplan('check', path), floorplan('check', path, '--json')])
    assert.deepEqual([text.status, json.status, (JSON.parse(json.stdout) as Report).verdict], [code, code, verdict])
    assert.ok(text.stdout.startsWith(`${verdict}: `))
  }
})

test('repair writes the complete rows, and says how many', async (t) => {
  const output = join(await temporaryFolder(t), 'repaired.parquet')
  const { status, stderr } = await floorplan(
    'repair',
    await temporaryFile(t, cutTrips()),
    '--donor',
    trips,
    '-o',
    output,
  )
  assert.equal(status, 0, stderr)
  assert.match(stderr, /truncated.*Wrote 500 rows/s)
  assert.deepEqual(await duckdbRows(output), await duckdbRows(trips, 'id < 500'))
})

test('export writes the view that its flags describe', async (t) => {
  const view = ['--where', 'id >= 10', '--columns', 'day, id', '--sort', 'id:desc', '--offset', '1', '--limit', '2']
  assert.deepEqual(await floorplan('export', trips, ...view), quiet('day,id\n2024-03-24,998\n2024-03-24,997\n'))

  const { url } = await host(t, (exchange) => sendRange(exchange, fixtureBytes(TRIPS)))
  const output = join(await temporaryFolder(t), 'out.jsonl')
  assert.deepEqual(await floorplan('export', url.href, '--columns', 'id', '--limit', '1', '-o', output), quiet(''))
  assert.equal(await readFile(output, 'utf8'), '{"id":0}\n')
})

test('export tells of guarded cells, unless --raw', async () => {
  const args = [
    'export',
    fixture('markup/pyarrow.parquet'),
    '--columns',
    '=formula',
    '--columns',
    'a,b',
    '--limit',
    '1',
  ]
  const { stdout, stderr } = await floorplan(...args)
  assert.equal(stdout, `'=formula,"a,b"\n'=1+1,1\n`)
  assert.match(stderr, /before 2 cells/)
  assert.deepEqual(await floorplan(...args, '--raw'), quiet('=formula,"a,b"\n=1+1,1\n'))
})

test('export stops at damage, and with --salvage says what it left out', async (t) => {
  const args = ['export', await temporaryFile(t, flippedTrips()), '--columns', 'code']
  const refused = await floorplan(...args)
  assert.equal(refused.status, 1)
  assert.match(refused.stderr, /--salvage/)

  const { status, stdout, stderr } = await floorplan(...args, '--salvage')
  assert.deepEqual([status, stdout.trimEnd().split('\n').length], [0, 1 + 990])
  assert.match(stderr, /Left out 10 rows/)
})

test('export takes columns by position, and every --where', async () => {
  const flags = ['--columns', '#1', '--sort', '#1:desc', '--where', 'id < 3 OR id = 7', '--where', 'id > 1']
  assert.deepEqual(await floorplan('export', fixture(TRIPS), ...flags), quiet('id\n7\n2\n'))
})

test('export says when the columns are guesses', async (t) => {
  const { status, stderr } = await floorplan('export', await temporaryFile(t, cutTrips()), '--salvage')
  assert.equal(status, 0)
  assert.match(stderr, /truncated.*guess/s)
})

test('several readings are listed, and --reading or --column-count chooses', async (t) => {
  const input = await temporaryFile(t, withoutFooter(await writtenByDuckdb(t, ALIKE_COLUMNS)))
  const args = ['export', input, '--salvage', '--limit', '0']
  const { status, stderr } = await floorplan(...args)
  assert.equal(status, 1)
  const [, reading] = /--reading (\d): 2 columns/.exec(stderr) ?? []
  assert.equal((await floorplan(...args, '--reading', reading)).stdout, 'column_1,column_2\n')
  assert.equal((await floorplan(...args, '--column-count', '1')).stdout, 'column_1\n')
})

test('repair keeps every row with --partial or --drop-lost-columns', async (t) => {
  const [input, folder] = [await temporaryFile(t, flippedTrips()), await temporaryFolder(t)]
  for (const flag of ['--partial', '--drop-lost-columns']) {
    const { status, stderr } = await floorplan('repair', input, flag, '-o', join(folder, flag))
    assert.equal(status, 0)
    assert.match(stderr, /Wrote 1,000 rows/)
  }
})

test('rows that lack a key are not dropped silently', async (t) => {
  const [input, output] = [fixture('encrypted/plaintext-footer.parquet'), join(await temporaryFolder(t), 'out')]
  assert.match((await floorplan('export', input, '--salvage')).stderr, /Left out \d+ rows/)
  const { status, stderr } = await floorplan('repair', input, '-o', output)
  assert.equal(status, 1)
  assert.match(stderr, /nothing was written/)
})

test('keys come from a JSON file, which no message quotes', async (t) => {
  const name = 'encrypted/gcm.parquet'
  const [keys, secret] = [JSON.stringify(keysOf(name)), keysOf(name)?.footer ?? '']
  const exportWith = async (content: string) =>
    floorplan('export', fixture(name), '--columns', 'code', '--limit', '1', '--keys', await temporaryFile(t, content))
  assert.deepEqual(await exportWith(`\uFEFF${keys}\r\n`), quiet('code\nT-1074e\n'))

  for (const content of [secret, `{"footer": ${secret}}`, `{"footer": "${secret}0"}`, `{"${secret}": 1}`, '[]']) {
    const { status, stderr } = await exportWith(content)
    assert.equal(status, 2)
    assert.ok(!stderr.includes(secret.slice(0, 8)), stderr)
  }
  assert.match((await floorplan('info', fixture(name))).stderr, /--keys/)
})
