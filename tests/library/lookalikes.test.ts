// Damage under which the wrong bytes still decode, so that only a second look keeps them from passing for rows.
import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { diagnose, open } from 'parquet-floorplan'
import { footerStart, withoutFooter } from '../support/damage.ts'
import { duckdbRows, writtenByDuckdb } from '../support/duckdb.ts'
import { fixtureBytes, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { bytesOf, opened } from '../support/tables.ts'

const causesIn = ({ findings }: { findings: { cause: string }[] }) => [...new Set(findings.map(({ cause }) => cause))]
const salvaged = (t: TestContext, parts: BlobPart[], donor?: Blob) =>
  opened(t, new Blob(parts), { salvage: true, donor })
const rowsOf = async (t: TestContext, file: BlobPart) => (await opened(t, new Blob([file]))).rows()
const repairedByDuckdb = async (t: TestContext, file: BlobPart) =>
  duckdbRows(await temporaryFile(t, await bytesOf((await salvaged(t, [file])).repair())))

test('a much shorter file written over another is found, wherever it ends', async (t) => {
  const version = (tag: string, rows: number) =>
    writtenByDuckdb(t, `SELECT i, '${tag}' || hash(i) AS v, i / 7 AS x FROM range(${rows}) t(i)`)
  const old = await version('old', 5000)
  for (const rows of [10, 500, 1500, 4000]) {
    const fresh = await version('new', rows)
    const table = await salvaged(t, [fresh, old.subarray(fresh.length)])
    assert.deepEqual([causesIn(table), await table.rows()], [['overwritten'], await rowsOf(t, fresh)])
  }
})

test("a part without a footer borrows its neighbours' schema only where that is the clear choice", async (t) => {
  const part = (columns: string) => writtenByDuckdb(t, `SELECT ${columns} FROM range(1, 3) t(i)`)
  const narrow = await part('i AS id, i / 4 AS price')
  const wide = await part('i AS id, i / 4 AS price, i * 100 AS qty, i / 8 AS tax')
  const whole = await part('i AS id, i * 5 AS price')
  const folder = (...files: BlobPart[]) =>
    opened(
      t,
      files.map((bytes, i) => new File([bytes], `p${i}`)),
      { salvage: true },
    )

  const evolved = await folder(narrow, wide, withoutFooter(wide))
  assert.deepEqual(await evolved.rows({ offset: 4 }), await rowsOf(t, wide))
  const between = await folder(narrow, withoutFooter(wide), wide)
  assert.deepEqual(await between.rows({ offset: 2, limit: 2 }), await rowsOf(t, wide))
  const retyped = await folder(whole, withoutFooter(narrow))
  assert.equal(retyped.rowCount, 2)
  assert.match(retyped.findings[0].message, /fit none/)
})

test('zeros that run from a chunk over the metadata after it cost that chunk', async (t) => {
  const file = fixtureBytes('no-maps/polars.parquet')
  const [first, second] = await (await opened(t, new Blob([file]))).chunks()
  assert.ok(second.start > first.end)
  file.fill(0, first.end - 1, second.start + 8)
  const { findings } = await diagnose(new Blob([file]))
  assert.match(findings.find(({ leaf }) => leaf === 0)?.message ?? '', /zeros starts inside it/)
})

test('a hole of one disk block in a page that zstd or LZ4 stored as it is does not pass for values', async (t) => {
  for (const codec of ['zstd', 'lz4_raw']) {
    const file = await writtenByDuckdb(t, 'SELECT hash(i) FROM range(9000) t(i)', `COMPRESSION ${codec}`)
    assert.deepEqual(causesIn(await diagnose(new Blob([file.fill(0, 8192, 8192 + 4096)]))), ['zeroed'])
  }
})

test('a gzip page, which ends in zeros of its own, is kept when zeros follow it', async (t) => {
  const file = await writtenByDuckdb(t, 'SELECT i, md5(i::VARCHAR) FROM range(300) t(i)', 'COMPRESSION gzip')
  const table = await salvaged(t, [withoutFooter(file), new Uint8Array(500)], new Blob([file]))
  assert.deepEqual(await table.rows(), await rowsOf(t, file))
})

test('a header or a schema that only a lenient reader takes is reported, and not copied by a repair', async (t) => {
  const file = await writtenByDuckdb(t, 'SELECT i AS only_column FROM range(3) t(i)')
  const i16 = 0x14
  const oddWidth = Buffer.from(file).fill(i16, 6, 7)
  const repetition = file.indexOf('only_column', footerStart(file)) - 3
  const oddRepetition = Buffer.from(file).fill(18, repetition, repetition + 1)
  for (const odd of [oddWidth, oddRepetition]) {
    assert.deepEqual(causesIn(await diagnose(new Blob([odd]))), ['metadata-mismatch'])
    assert.deepEqual(await repairedByDuckdb(t, odd), [['0'], ['1'], ['2']])
  }
})

test('a cut file whose last value is a Parquet file is not taken for that file', async (t) => {
  const inner = await writtenByDuckdb(t, 'SELECT 1 AS inner_column')
  const select = `SELECT unhex('${inner.toString('hex')}') AS payload`
  const outer = await writtenByDuckdb(t, select, 'COMPRESSION uncompressed')
  const table = await salvaged(t, [withoutFooter(outer)], new Blob([outer]))
  assert.deepEqual([causesIn(table), await table.rows()], [['truncated'], await rowsOf(t, outer)])
})

test('line ends are converted back although one more was added', async (t) => {
  const file = fixtureBytes(TRIPS)
  const converted = Buffer.from(`${file.toString('latin1').replaceAll('\n', '\r\n')}\n`, 'latin1')
  assert.deepEqual(await rowsOf(t, converted), await rowsOf(t, file))
})

test('guessed columns cannot be given one name', async () => {
  const cut = new Blob([withoutFooter(fixtureBytes(TRIPS))])
  await assert.rejects(open(cut, { salvage: true, guesses: [{}, { name: 'column_1' }] }), { code: 'bad-query' })
})

test('the first rows of a short file written over a long one are never a mix of the two', async (t) => {
  const version = (tag: string, rows: number) =>
    writtenByDuckdb(t, `SELECT i + ${rows}, '${tag}' || hash(i) FROM range(${rows}) t(i)`, 'COMPRESSION uncompressed')
  const [old, fresh] = [await version('old', 50_000), await version('new', 20)]
  const table = await opened(t, new Blob([fresh, old.subarray(fresh.length)]))
  await assert.rejects(table.rows({ limit: 5 }), { code: 'overwritten' })
})
