import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { gzipSync } from 'node:zlib'
import { type Cause, diagnose, open, type RepairOptions, type Table } from 'parquet-floorplan'
import { cutTrips, FLIPPED, flippedTrips } from '../support/damage.ts'
import { duckdbRows } from '../support/duckdb.ts'
import { expected, fixture, fixtureBytes, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { bytesOf, opened } from '../support/tables.ts'

const { rows } = expected('trips')
const whole = fixtureBytes(TRIPS)
const originalRows = await duckdbRows(fixture(TRIPS))

async function repairedByDuckdb(t: TestContext, table: Table): Promise<unknown[][]> {
  const path = await temporaryFile(t, await bytesOf(table.repair()))
  assert.equal((await diagnose(path)).verdict, 'ok')
  return duckdbRows(path)
}

const undoable: [Cause, string, BlobPart[]][] = [
  ['wrapped', 'in gzip', [gzipSync(whole)]],
  ['wrapped', 'in base64', [whole.toString('base64')]],
  ['leading-bytes', 'after HTTP headers', ['HTTP/1.1 200 OK\r\n\r\n', whole]],
  ['trailing-bytes', 'before a newline', [whole, '\n']],
  ['text-mode', 'with CRLF for LF', [Buffer.from(whole.toString('latin1').replaceAll('\n', '\r\n'), 'latin1')]],
  ['text-mode', 'read as Latin-1 and saved as UTF-8', [whole.toString('latin1')]],
  [
    'text-mode',
    'with CRLF behind a header',
    ['Server: x\n\n', Buffer.from(whole.toString('latin1').replaceAll('\n', '\r\n'), 'latin1')],
  ],
  ['leading-bytes', 'after a download that stopped', [cutTrips(), whole]],
  ['trailing-bytes', 'before a second magic', [whole, '\0PAR1']],
  ['footer-damaged', 'with a wrong footer length', [whole.subarray(0, -8), '\0\0\0\0PAR1']],
]

for (const [cause, how, parts] of undoable) {
  test(`a file ${how} gives every row, with a finding, and is repaired`, async (t) => {
    const table = await opened(t, new Blob(parts))
    assert.ok(table.findings.some((finding) => finding.cause === cause))
    assert.deepEqual(await table.rows(), rows)
    assert.deepEqual(await repairedByDuckdb(t, table), originalRows)
  })
}

test('joined files give the rows of both', async (t) => {
  const table = await opened(t, new Blob([whole, fixtureBytes('trips/snappy.parquet')]))
  assert.equal(table.findings[0].cause, 'concatenated')
  assert.deepEqual(await repairedByDuckdb(t, table), [...originalRows, ...originalRows])
})

test('a bad page costs its own cells, and is pointed at', async (t) => {
  const damaged = new Blob([flippedTrips()])
  const [first, end] = FLIPPED.rows
  const strict = await opened(t, damaged)
  assert.deepEqual(await strict.rows({ limit: first }), rows.slice(0, first))
  await assert.rejects(strict.rows(), { code: 'page-checksum' })

  const table = await opened(t, damaged, { salvage: true })
  const isHit = (row: number) => first <= row && row < end
  const cells = rows.map((row, r) =>
    row.map((cell, c) => (isHit(r) && c === FLIPPED.leaf ? { lost: 'page-checksum' } : cell)),
  )
  assert.deepEqual(await table.rows(), cells)
  assert.deepEqual(await repairedByDuckdb(t, table), originalRows.toSpliced(first, end - first))

  const { verdict, checksums, findings, rows: counts } = await diagnose(damaged)
  assert.deepEqual([verdict, checksums, counts], ['damaged', 'all', { whole: 990, partial: 10, lost: 0 }])
  const [{ cause, column, rowGroup, rows: lostRows, start = NaN, end: stop = NaN }, ...others] = findings
  assert.deepEqual([cause, column, rowGroup, lostRows, others], ['page-checksum', FLIPPED.column, 1, FLIPPED.rows, []])
  assert.ok(start <= FLIPPED.at && FLIPPED.at < stop && stop - start < 200)
})

test('a repair can keep partial rows, or leave out a damaged column', async (t) => {
  const table = await opened(t, new Blob([flippedTrips()]), { salvage: true })
  const repaired = async (options: RepairOptions) =>
    duckdbRows(await temporaryFile(t, await bytesOf(table.repair(options))))
  const [first, end] = FLIPPED.rows
  assert.deepEqual(
    await repaired({ partial: true }),
    originalRows.map((row, r) =>
      first <= r && r < end ? [...row.with(FLIPPED.leaf, null), '["code"]'] : [...row, null],
    ),
  )
  const columns = table.columns.map(({ name }) => name).filter((name) => name !== FLIPPED.column)
  assert.deepEqual(
    await repaired({ columns }),
    originalRows.map((row) => row.toSpliced(FLIPPED.leaf, 1)),
  )
})

test('text inside a file and after it costs no row', async (t) => {
  const line = 'Processed 40% of the rows\n'
  const table = await opened(t, new Blob([whole.subarray(0, 4), line, whole.subarray(4), line]), { salvage: true })
  assert.deepEqual(await table.rows(), rows)
  assert.ok(table.findings.some(({ cause }) => cause === 'trailing-bytes'))
})

test('stripped line ends are named, and no repair is advised', async () => {
  const { findings } = await diagnose(new Blob([whole.filter((byte) => byte !== 10 && byte !== 13)]))
  assert.equal(findings[0].cause, 'text-mode')
  assert.doesNotMatch(findings[0].advice ?? '', /repair/i)
})

test('a cut file is refused, and salvaged with the schema of a donor', async (t) => {
  const cut = new Blob([cutTrips()])
  await assert.rejects(open(cut), { code: 'truncated' })
  const table = await opened(t, cut, { salvage: true, donor: fixture(TRIPS) })
  assert.deepEqual(await table.rows({ limit: 500 }), rows.slice(0, 500))
  assert.deepEqual(await repairedByDuckdb(t, table), originalRows.slice(0, 500))
})

test('what is not Parquet is named', async () => {
  const files = {
    'git-lfs': `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 12345\n`,
    html: '<!DOCTYPE html><html><body>Sign in</body></html>',
    json: '{"error": "not found"}',
    csv: 'id,name\n1,a\n2,b\n',
  }
  for (const [looksLike, content] of Object.entries(files)) {
    await assert.rejects(open(new Blob([content])), { code: 'not-parquet' })
    const { verdict, findings } = await diagnose(new Blob([content]))
    assert.deepEqual([verdict, findings[0].looksLike], ['unreadable', looksLike])
  }
  await assert.rejects(open(new Blob([])), { code: 'empty' })
})
