import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { ALL_FILES, fixture, TRIPS } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'

const GROUP = 2048

async function tenGroups(t: TestContext, columns: string, options = '') {
  const select = `SELECT ${columns} FROM range(${10 * GROUP}) t(i)`
  return opened(t, new Blob([new Uint8Array(await writtenByDuckdb(t, select, `ROW_GROUP_SIZE ${GROUP}${options}`))]))
}

test('a lookup reads as many row groups as its filter does', async (t) => {
  for (const name of ALL_FILES) {
    const table = await openFixture(t, name)
    for (const { leaf } of await table.leafTotals()) {
      for (const { filter, rowGroupsRead } of await table.lookups({ leaf })) {
        const { rowGroups, matches } = await table.explain({ filter })
        assert.deepEqual([rowGroupsRead, matches > 0], [rowGroups.read, true], `${name}: ${filter}`)
      }
    }
  }
})

test('neither an outlier nor nulls mislead, and Bloom filters count', async (t) => {
  const table = await tenGroups(
    t,
    `i AS sorted,
    if(i = 5, 1e12::BIGINT, i * 7919 % ${10 * GROUP}) AS shuffled,
    if(i // ${GROUP} = 3, i % 100, NULL) AS sparse,
    i % 50 * 10 + i // ${GROUP} AS interleaved,
    {n: i} AS nested,
    [i] AS listed`,
  )
  const typical = async (leaf: number) => {
    const lookup = (await table.lookups({ leaf })).at(2)
    if (lookup) assert.equal(lookup.rowGroupsRead, (await table.explain(lookup)).rowGroups.read)
    return lookup?.rowGroupsRead
  }
  assert.deepEqual(await Promise.all([0, 1, 3, 4, 5].map(typical)), [1, 10, 1, 1, undefined])
  // A value is found among the nulls. Whether a chunk of nulls is read is the pruning's to decide.
  assert.notEqual(await typical(2), undefined)
})

test('only the least and the greatest bounds are at the ends', async (t) => {
  const table = await tenGroups(t, `(1::BIGINT << 62) + i // ${GROUP}, if(i = ${9 * GROUP}, 'inf'::DOUBLE, i)`)
  for (const leaf of [0, 1]) {
    const bounds = await table.bounds({ leaf })
    assert.deepEqual(
      [bounds.findLastIndex((group) => group?.low === 0), bounds.findIndex((group) => group?.high === 1)],
      [0, 9],
    )
  }
})

test("a page says which entries are a row's", async (t) => {
  const table = await tenGroups(t, 'range(i % 4)')
  const row = GROUP + 7
  const [place] = await table.locate(row, 0)
  // The rows before it have 1, 1, 2, 3, 1, 1 and 2 entries, since an empty list takes one too.
  assert.deepEqual((await table.page({ ...place, row })).rowEntries, [11, 14])
  assert.equal((await table.page({ ...place, row: 0 })).rowEntries, undefined)
})

test("columns' sizes are summed over all the files", async (t) => {
  const trips = await openFixture(t, TRIPS)
  assert.deepEqual(
    await trips.columnSizes(),
    (await trips.leafTotals()).map(({ compressedSize }) => compressedSize),
  )
  const folder = await opened(t, fixture('hive/trips'))
  const firsts = await Promise.all(
    folder.files.map(async (_, file) => (await folder.leafTotals({ file }))[0].compressedSize),
  )
  assert.equal(
    (await folder.columnSizes())[0],
    firsts.reduce((sum, size) => sum + size),
  )
})
