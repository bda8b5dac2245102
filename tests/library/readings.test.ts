// Files that have lost their footer: which reading of their pages is taken, and when none is.
import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { diagnose, FloorplanError, type OpenOptions } from 'parquet-floorplan'
import { ALIKE_COLUMNS, withoutFooter } from '../support/damage.ts'
import { duckdbRows, writtenByDuckdb } from '../support/duckdb.ts'
import { temporaryFile } from '../support/fixtures.ts'
import { bytesOf, opened } from '../support/tables.ts'

const inGroups = (t: TestContext, columns: string, rows = 4 * 2048) =>
  writtenByDuckdb(t, `SELECT ${columns} FROM range(${rows}) t(i)`, 'ROW_GROUP_SIZE 2048')
const rowsOf = async (t: TestContext, file: BlobPart) => (await opened(t, new Blob([file]))).rows()
const salvaged = (t: TestContext, file: Buffer<ArrayBuffer>, options: OpenOptions = {}) =>
  opened(t, new Blob([withoutFooter(file)]), { salvage: true, ...options })

const guessable = {
  'two text columns': `'question ' || i, 'the answer is ' || i`,
  'lists of floats': `i, [i / 7, i / 9, 0.5]::FLOAT[]`,
  'null and empty lists': `i, CASE WHEN i % 5 > 0 THEN ['red', NULL, 'round'][1:i % 4] END`,
  'lists of lists and of booleans': `CASE WHEN i % 9 > 0 THEN [[i], [], [i, 1]] END, [i % 2 = 0, true]`,
  'a column that is null at first': `i, CASE WHEN i > 3000 THEN 'remark ' || i END`,
  'plain columns of one width': `i, i * 1000 + 7, i / 3`,
}

for (const [what, columns] of Object.entries(guessable)) {
  test(`${what} come back without a donor, and DuckDB reads their repair`, async (t) => {
    const file = await inGroups(t, columns)
    const table = await salvaged(t, file)
    assert.deepEqual(await table.rows(), await rowsOf(t, file))
    const repaired = await temporaryFile(t, await bytesOf(table.repair()))
    assert.deepEqual(await duckdbRows(repaired), await duckdbRows(await temporaryFile(t, file)))
  })
}

test('a donor that is a column off is refused, even where every column has one type', async (t) => {
  const columns = ['i', 'hash(i) % 1000 * 1000', '-i', 'i * 77'].map((value, c) => `(${value})::BIGINT AS c${c}`)
  const file = await inGroups(t, columns.slice(0, 3).join())
  for (const count of [2, 4]) {
    const donor = new Blob([await inGroups(t, columns.slice(0, count).join(), 5)])
    await assert.rejects(salvaged(t, file, { donor }), { code: 'truncated', message: /do not fit the donor/ })
  }
  const donor = new Blob([await inGroups(t, columns.slice(0, 3).join(), 5)])
  assert.deepEqual(await (await salvaged(t, file, { donor })).rows(), await rowsOf(t, file))
})

test('several readings are listed, and one can be chosen by position or by its number of columns', async (t) => {
  const file = await writtenByDuckdb(t, ALIKE_COLUMNS)
  const error: unknown = await salvaged(t, file).catch((thrown: unknown) => thrown)
  assert.ok(error instanceof FloorplanError && error.code === 'truncated')
  const shapes = error.finding?.readings?.map(({ types, rows }) => `${types.length} × ${rows}`) ?? []
  assert.deepEqual(shapes.toSorted(), ['1 × 4096', '2 × 2048'])
  assert.equal((await diagnose(new Blob([withoutFooter(file)]))).rows.whole, 0)
  for (const choice of [{ reading: shapes.indexOf('2 × 2048') }, { columnCount: 2 }]) {
    assert.deepEqual(await (await salvaged(t, file, choice)).rows(), await rowsOf(t, file))
  }
  await assert.rejects(salvaged(t, file, { reading: 2 }), { code: 'bad-query' })
})

test('a file cut inside its only row group says that later columns may be missing', async (t) => {
  const file = await inGroups(t, `i, 'name ' || i, md5(i::VARCHAR)`, 999)
  const { summary } = await diagnose(new Blob([withoutFooter(file).subarray(0, -100)]))
  assert.match(summary, /later ones may be missing/)
})
