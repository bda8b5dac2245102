import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { compare, compareColumns, type CompareOptions, suggestKey, type Table } from 'parquet-floorplan'
import { writeLarge, writtenByDuckdb } from '../support/duckdb.ts'
import { ALL_FILES, filesIn, fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { bytesOf, namesOf, opened, openFixture } from '../support/tables.ts'

const tableOf = async (t: TestContext, select: string, options?: string) =>
  opened(t, new Blob([await writtenByDuckdb(t, select, options)]))

async function compared(t: TestContext, before: Table | string, after: Table | string, options?: CompareOptions) {
  const tables = await Promise.all(
    [before, after].map(async (side) => (typeof side === 'string' ? tableOf(t, side) : side)),
  )
  const difference = await compare(tables[0], tables[1], options)
  t.after(() => difference.close())
  return difference
}

const counts = (same: number, changed = 0, added = 0, removed = 0) => ({ same, changed, added, removed })

test('the writer, the codec and the encodings make no difference', async (t) => {
  for (const folder of ['trips', 'nested', 'types']) {
    const [first, ...others] = await Promise.all(filesIn(folder).map((name) => openFixture(t, name)))
    for (const other of others) assert.deepEqual((await compared(t, first, other)).rows, counts(first.rowCount))
  }
})

test('the changes have the types and the text of their table', async (t) => {
  for (const name of ALL_FILES) {
    const table = await openFixture(t, name)
    const empty = await opened(t, new Blob([await bytesOf(table.export({ format: 'parquet', limit: 0 }))]))
    const { changes, rows } = await compared(t, empty, table)
    assert.deepEqual(rows, counts(0, 0, table.rowCount), name)
    assert.deepEqual(namesOf(changes), ['_change', ...namesOf(table)], name)
    const expected = (await table.rows()).map((row) => JSON.stringify(['added', ...row]))
    assert.deepEqual((await changes.rows()).map((row) => JSON.stringify(row)).sort(), expected.sort(), name)
  }
})

test('a key pairs rows, and the changes list them in order with their changed cells', async (t) => {
  const difference = await compared(
    t,
    "FROM (VALUES (1, 'a', [1]), (2, 'b', [2]), (3, NULL, [3]), (NULL, 'n', [])) v(id, name, items)",
    "FROM (VALUES ([9], 9, 'z'), ([], NULL, 'n'), ([3, NULL], 3, ''), ([1], 1, 'A')) v(items, id, name)",
    { key: ['id'] },
  )
  assert.deepEqual(difference.rows, counts(1, 2, 1, 1))
  assert.deepEqual(await difference.changes.rows(), [
    ['before', '1', 'a', '[1]'],
    ['after', '1', 'A', '[1]'],
    ['removed', '2', 'b', '[2]'],
    ['before', '3', null, '[3]'],
    ['after', '3', '', '[3,null]'],
    ['added', '9', 'z', '[9]'],
  ])
  const cells = Object.fromEntries(difference.columns.map(({ name, changedCells }) => [name, changedCells]))
  assert.deepEqual(cells, { id: 0, name: 2, items: 1 })
  assert.deepEqual(await difference.describeRows([4, 0, 5]), [
    { change: 'after', columns: [2, 3] },
    { change: 'before', columns: [2] },
    { change: 'added', columns: [] },
  ])
})

test('values are compared exactly, whatever their types', async (t) => {
  const cases: [before: string, after: string, isSame: boolean][] = [
    ['7::TINYINT', '7::UBIGINT', true],
    ['7::BIGINT', '7::DOUBLE', true],
    ['9007199254740993::BIGINT', '9007199254740992::DOUBLE', false],
    ['1.50::DECIMAL(4, 2)', '1.5::DECIMAL(30, 7)', true],
    ['1.50::DECIMAL(4, 2)', '1.5::DOUBLE', true],
    ['100.00::DECIMAL(5, 2)', '1::DOUBLE', false],
    ['0.1::FLOAT', '0.1::DOUBLE', false],
    ["'NaN'::FLOAT", "'-NaN'::DOUBLE", true],
    ["'-0.0'::DOUBLE", '0::DOUBLE', true],
    ['NULL::INT', '0', false],
    ["'2024-01-02 03:04:05'::TIMESTAMP_MS", "'2024-01-02 03:04:05'::TIMESTAMP_NS", true],
    ["'9000-01-02'::TIMESTAMP", "'2024-01-02'::TIMESTAMP_NS", false],
    ['INTERVAL 1 MONTH', 'INTERVAL 30 DAY', false],
    ["'12'", '12', true],
    ["'012'", '12', false],
    ['[1::SMALLINT, NULL]', '[1::BIGINT, NULL]', true],
    ["{'a': 1, 'b': 'x'}", "{'b': 'x', 'a': 1::BIGINT, 'c': NULL::INT}", true],
    ["{'a': 1}", "{'a': 1, 'c': 2}", false],
    ["['ab', 'c']", "['a', 'bc']", false],
  ]
  for (const [before, after, isSame] of cases) {
    const { rows } = await compared(t, `SELECT ${before} AS x`, `SELECT ${after} AS x`)
    assert.deepEqual(rows, isSame ? counts(1) : counts(0, 0, 1, 1), `${before} and ${after}`)
  }
})

test('one integer that no double holds leaves the others comparable', async (t) => {
  const { rows, changes } = await compared(
    t,
    'SELECT unnest([1, 10000000000000000, 9007199254740993])::BIGINT AS x',
    'SELECT unnest([1, 1e16, 9007199254740992])::DOUBLE AS x',
  )
  assert.deepEqual(rows, counts(2, 0, 1, 1))
  assert.deepEqual(await changes.rows({ columns: ['x'] }), [['9007199254740993'], ['9007199254740992']])
})

test('a tolerance is relative, reaches into lists, and is for floats alone', async (t) => {
  const rows = (...values: string[]) =>
    `SELECT id, x::DOUBLE AS x, xs::DOUBLE[] AS xs, n FROM (VALUES ${values.join()}) v(id, x, xs, n)`
  const before = rows("(1, '1e9', [1], 1000)", "(2, '1e-9', [1], 1)", "(3, 'inf', [1], 1)", "(4, '1', [1], 1000)")
  const after = rows(
    "(1, '1.001e9', [1.001], 1000)",
    "(2, '2e-9', [1], 1)",
    "(3, '1e308', [1], 1)",
    "(4, '1.001', [1], 1001)",
  )
  const difference = await compared(t, before, after, { key: ['id'], tolerance: 0.01 })
  assert.deepEqual(difference.rows, counts(1, 3))
  assert.deepEqual(await difference.describeRows([5]), [{ change: 'after', columns: [4] }])
})

test('a request that makes no sense is a bad query that says why', async (t) => {
  const table = await tableOf(t, "SELECT i AS id, i % 2 AS half, 'x' AS same FROM range(3) t(i)")
  const unique = await tableOf(t, "SELECT 0 AS id, 0 AS half, 'x' AS same")
  const refusal = (message: RegExp) => ({ code: 'bad-query', message })
  await assert.rejects(compare(unique, table, { key: ['half', 'same'] }), refusal(/second .* half = 0 and same = x/))
  await assert.rejects(compare(table, table, { key: ['half'] }), refusal(/repeats in the first/))
  await assert.rejects(compare(table, table, { key: ['ID'] }), refusal(/Neither .* "ID"/))
  await assert.rejects(compare(table, table, { tolerance: 0.1 }), refusal(/needs a key/))
  await assert.rejects(compare(table, table, { key: ['id'], tolerance: -1 }), refusal(/zero or more/))
})

test('lost cells fail a comparison, and are not taken for nulls', async (t) => {
  const sound = await openFixture(t, TRIPS)
  const [page] = await sound.pages({ rowGroup: 0, leaf: 0 })
  const damaged = await opened(t, new Blob([fixtureBytes(TRIPS).fill(0x55, page.body, page.end)]), { salvage: true })
  await assert.rejects(compare(sound, damaged), { code: 'page-checksum' })
})

test('row groups with the same bytes are not decoded', async (t) => {
  const [page] = await (await openFixture(t, TRIPS)).pages({ rowGroup: 0, leaf: 0 })
  const undecodable = new Blob([fixtureBytes(TRIPS).fill(0x55, page.body, page.end)])
  const [before, after] = [await opened(t, undecodable), await opened(t, undecodable)]
  assert.deepEqual((await compared(t, before, after)).rows, counts(before.rowCount))
})

test('the same bytes in another partition, or more often, still differ', async (t) => {
  const folderOf = (...paths: string[]) =>
    opened(
      t,
      paths.map((path) => new File([fixtureBytes(TRIPS)], path)),
    )
  const before = await folderOf('t/p=1/a.parquet', 't/p=2/a.parquet')
  const after = await folderOf('t/p=1/a.parquet', 't/p=1/b.parquet', 't/p=3/a.parquet')
  const rows = before.rowCount / 2
  assert.deepEqual((await compared(t, before, after)).rows, counts(rows, 0, 2 * rows, rows))
})

test('versions of a lake table differ by their live rows, though they share their files', async (t) => {
  for (const name of ['delta-trips', 'delta-vectors', 'iceberg-deletes']) {
    const newest = await opened(t, fixture(`lakes/${name}`))
    for (const { version } of await newest.versions()) {
      const older = await opened(t, fixture(`lakes/${name}`), { version })
      const plain = await Promise.all(
        [older, newest].map(async (table) => opened(t, new Blob([await bytesOf(table.export({ format: 'parquet' }))]))),
      )
      const [ofVersions, ofCopies] = [await compared(t, older, newest), await compared(t, plain[0], plain[1])]
      assert.deepEqual(ofVersions.rows, ofCopies.rows, `${name} at ${version}`)
    }
  }
})

test('tables of many pieces and partitions', async (t) => {
  const path = await writeLarge(t, 700_000)
  const before = await opened(t, path)
  const after = await tableOf(
    t,
    `SELECT * REPLACE (if(id % 1000 = 1, 'x', hash) AS hash) FROM '${path}' WHERE id % 100000 > 0 ORDER BY scattered`,
  )
  const shares: number[] = []
  const difference = await compared(t, before, after, {
    key: ['id'],
    onProgress: ({ done, total }) => shares.push(done / total),
  })
  assert.deepEqual(difference.rows, counts(699_293, 700, 0, 7))
  assert.deepEqual(await difference.changes.rows({ columns: ['_change', 'id'], offset: 1405 }), [
    ['before', '699001'],
    ['after', '699001'],
  ])
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  )
  assert.equal(shares.at(-1), 1)

  const controller = new AbortController()
  await assert.rejects(compare(before, after, { signal: controller.signal, onProgress: () => controller.abort() }), {
    name: 'AbortError',
  })
})

test('rows that repeat very often are counted', async (t) => {
  const { rows, changes } = await compared(
    t,
    'SELECT true AS x FROM range(600000)',
    'SELECT i < 550000 AS x FROM range(550003) t(i)',
  )
  assert.deepEqual(rows, counts(550_000, 0, 3, 50_000))
  assert.equal(await changes.count({ filter: "_change = 'removed' AND x" }), 50_000)
})

test('the columns come from the footers, largest change first, with likely reasons', async (t) => {
  const rows = 'FROM range(100000) t(i)'
  const before = await tableOf(
    t,
    `SELECT i // 50 AS sorted, md5(i::VARCHAR) AS sparse, 1 AS old, 1::INT AS n ${rows}`,
    'ROW_GROUP_SIZE 10240, COMPRESSION zstd',
  )
  const after = await tableOf(
    t,
    `SELECT i * 7919 % 100000 // 50 AS sorted, if(i % 2 = 0, md5(i::VARCHAR), NULL) AS sparse, 1 AS new, 1::BIGINT AS n ${rows}`,
    'ROW_GROUP_SIZE 10240, COMPRESSION gzip',
  )
  const read = before.bytesRead + after.bytesRead
  const columns = await compareColumns(before, after)
  assert.equal(before.bytesRead + after.bytesRead, read)
  const [sparse, sorted] = columns
  assert.deepEqual(Object.fromEntries(columns.map(({ name, change }) => [name, change])), {
    sparse: 'same',
    sorted: 'same',
    old: 'removed',
    new: 'added',
    n: 'retyped',
  })
  assert.deepEqual(sparse.reasons, [
    { factor: 'codec', text: 'GZIP, was ZSTD' },
    { factor: 'nulls', text: '50% null, was 0%' },
  ])
  assert.deepEqual([sparse.before?.nulls, sparse.after?.nulls, sparse.after?.codecs], [0, 50_000, ['GZIP']])
  assert.ok(sorted.addedBytes > 0 && sorted.reasons.some(({ factor }) => factor === 'order'))
})

test('a dictionary that fell back is a reason', async (t) => {
  const columns = await compareColumns(
    await openFixture(t, 'trips/duckdb-v2.parquet'),
    await opened(t, fixture('trips/brotli-fallback.parquet')),
  )
  assert.ok(columns.some(({ reasons }) => reasons.some(({ factor }) => factor === 'dictionary')))
})

test('a suggested key is unique in all of both tables', async (t) => {
  const select = (id: string) => `SELECT i / 3 AS ratio, ${id} AS id, 'c' || i AS code FROM range(30000) t(i)`
  const [unique, repeatsLate] = [await tableOf(t, select('i')), await tableOf(t, select('least(i, 29990)'))]
  assert.equal(await suggestKey(unique, unique), 'id')
  assert.equal(await suggestKey(unique, repeatsLate), 'code')
  assert.equal(await suggestKey(unique, await tableOf(t, 'SELECT 1 AS id FROM range(2)')), null)
})
