// Damage that moves bytes, in files whose columns and pages look alike, where a misplaced value would go unnoticed.
import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { type Cell, diagnose, open } from 'parquet-floorplan'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { bytesOf, opened } from '../support/tables.ts'

const noise = (seed: number) => `hash(i * 4 + ${seed}) AS c${seed}`
const ALIKE = `SELECT ${[0, 1, 2, 3].map(noise).join()} FROM range(9000) t(i)`
const GROUPS = 'ROW_GROUP_SIZE 2048'

const isLost = (cell: Cell) => cell !== null && typeof cell === 'object'

/** Asserts that no salvaged cell is wrong or out of place, and gives the share that was saved. */
async function saved(t: TestContext, whole: BlobPart, damaged: BlobPart[], donor?: Blob): Promise<number> {
  const truth = await (await opened(t, new Blob([whole]))).rows()
  const rows = await (await opened(t, new Blob(damaged), { salvage: true, donor })).rows()
  assert.deepEqual(
    rows,
    rows.map((row, r) => row.map((cell, c) => (isLost(cell) ? cell : truth[r][c]))),
  )
  return rows.flat().filter((cell) => !isLost(cell)).length / truth.flat().length
}

const withChecksums = async (t: TestContext, bytes: BlobPart) =>
  bytesOf((await opened(t, new Blob([bytes]))).export({ format: 'parquet' }))

test('bytes taken out of a file of equal chunks cost only the chunks that held them', async (t) => {
  const whole = await writtenByDuckdb(t, ALIKE, GROUPS)
  for (const size of [1, 354, 8192, 40_000]) {
    for (let at = 5000; at < 220_000; at += 43_211) {
      const share = await saved(t, whole, [whole.subarray(0, at), whole.subarray(at + size)])
      assert.ok(share > 0.75, `${size} bytes at ${at} left ${share}`)
    }
  }
})

test('a cut in a short last row group does not join its columns into one', async (t) => {
  const select = `SELECT ${noise(0)}, ${noise(1)}, md5(i::VARCHAR) FROM range(5000) t(i)`
  const whole = await writtenByDuckdb(t, select, GROUPS)
  const [last] = await (await opened(t, new Blob([whole]))).chunks({ rowGroups: [2, 3], leaves: [2, 3] })
  assert.ok((await saved(t, whole, [whole.subarray(0, last.start + 100)], new Blob([whole]))) > 0.85)
})

test('zeros after an unfinished download cost no more than its end would', async (t) => {
  const whole = await withChecksums(
    t,
    await writtenByDuckdb(t, `SELECT ${noise(0)}, md5(i::VARCHAR) FROM range(9000) t(i)`),
  )
  const start = whole.subarray(0, whole.length / 2)
  const share = await saved(t, whole, [start, new Uint8Array(whole.length - start.length)], new Blob([whole]))
  assert.equal(share, 0.5)
})

test('a hole in a page that Snappy stored as it is does not pass for values', async (t) => {
  const whole = await writtenByDuckdb(t, ALIKE, GROUPS)
  const holed = [whole.subarray(0, 6000), new Uint8Array(4096), whole.subarray(6000 + 4096)]
  assert.ok((await saved(t, whole, holed)) > 0.9)
  await assert.rejects((await opened(t, new Blob(holed))).rows(), { code: 'zeroed' })
})

test('zeros that a codec left among incompressible bytes are not damage', async (t) => {
  const random = (from: number) => `(SELECT string_agg(md5(i::VARCHAR), '') FROM range(${from}, ${from + 30_000}) t(i))`
  const select = `SELECT unhex(${random(0)} || repeat('00', 4096) || ${random(30_000)}) AS blob`
  for (const codec of ['snappy', 'brotli', 'zstd', 'lz4_raw', 'gzip']) {
    const report = await diagnose(new Blob([await writtenByDuckdb(t, select, `COMPRESSION ${codec}`)]))
    assert.deepEqual([codec, report.findings], [codec, []])
  }
})

test('a wrong count of rows in what is left of a footer is not believed', async (t) => {
  const whole = await writtenByDuckdb(t, `SELECT ${noise(0)}, md5(i::VARCHAR) FROM range(3000) t(i)`, GROUPS)
  const table = await open(new Blob([whole]))
  const groups = (await table.footerTree()).findIndex(({ name }) => name === 'row_groups')
  const count = (await table.footerTree({ path: [groups, 0] })).find(({ name }) => name === 'num_rows')!
  table.close()
  const damaged = Buffer.from(whole.subarray(0, count.end + 40))
  damaged[count.end - 1] = 0x7f
  assert.equal(await saved(t, whole, [damaged]), 1)
})
