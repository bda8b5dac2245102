import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { predictRewrite, rewrite, type RewriteOptions, type Table } from 'parquet-floorplan'
import { bloomColumns } from '../support/bloom.ts'
import { writeLarge, writtenByDuckdb } from '../support/duckdb.ts'
import { ALL_FILES, fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { bytesOf, opened, openFixture } from '../support/tables.ts'

const tableOf = async (t: TestContext, select: string, options?: string) =>
  opened(t, new Blob([await writtenByDuckdb(t, select, options)]))

async function rewritten(t: TestContext, table: Table, options?: RewriteOptions) {
  const result = await rewrite(table, options)
  const bytes = await bytesOf(result.stream())
  result.close()
  assert.equal(result.sizes.after, bytes.length)
  return { sizes: result.sizes, copy: await opened(t, new Blob([bytes])) }
}

const codecsOf = async (table: Table) => [...new Set((await table.leafTotals()).flatMap(({ codecs }) => codecs))]
const groupSizes = async (table: Table) => (await table.overview()).rowGroups.map(({ rows }) => rows[1] - rows[0])
const footerOf = async (table: Table) => JSON.parse(new TextDecoder().decode(await table.footerJson())) as Footer

interface Footer {
  row_groups: { sorting_columns?: object[]; columns: { meta_data: { statistics: Record<string, unknown> } }[] }[]
}

test('a rewrite of any fixture has its types and rows, and passes the full check', async (t) => {
  for (const name of [...ALL_FILES, 'hive/trips']) {
    const table = await (name.endsWith('.parquet') ? openFixture(t, name) : opened(t, fixture(name)))
    const bloom = bloomColumns(table)
    const { copy } = await rewritten(t, table, { bloom, rowGroupRows: 70 })
    const types = ({ columns }: Table) => columns.map(({ name, type }) => [name, type])
    assert.deepEqual(types(copy), types(table), name)
    assert.deepEqual(await copy.rows(), await table.rows(), name)
    assert.deepEqual((await copy.check()).findings, [], name)
  }
})

test('it writes each codec, and a higher level is smaller', async (t) => {
  const table = await tableOf(
    t,
    "SELECT (i * i % 977) || ' ' || (i * 31 % 1013) || ' trips' AS text FROM range(20000) t(i)",
  )
  const names = { zstd: 'ZSTD', snappy: 'SNAPPY', gzip: 'GZIP', lz4_raw: 'LZ4_RAW', none: 'UNCOMPRESSED' } as const
  for (const codec of Object.keys(names) as (keyof typeof names)[])
    assert.deepEqual(await codecsOf((await rewritten(t, table, { codec })).copy), [names[codec]])
  for (const [codec, level] of [['zstd', 19] as const, ['gzip', 12] as const]) {
    const [high, low] = [
      await predictRewrite(table, { codec, level }),
      await predictRewrite(table, { codec, level: 1 }),
    ]
    assert.ok(high.after < low.after, codec)
  }
})

test('each column gets the encoding that suits it, unless only the basic ones are allowed', async (t) => {
  const table = await tableOf(
    t,
    `SELECT i * 1001 + (hash(i) % 7)::BIGINT AS rising, ['x', 'y', 'z'][1 + (hash(i) % 3)::INT] AS label, hash(i) / 7 AS noise,
     'https://example.org/items/' || (1000000 + i) AS address FROM range(50000) t(i)`,
  )
  const encodingsIn = async (options: RewriteOptions) =>
    (await rewritten(t, table, options)).sizes.columns.flatMap(({ encodings }) => encodings)
  assert.deepEqual(await encodingsIn({}), ['DELTA_BINARY_PACKED', 'RLE_DICTIONARY', 'PLAIN', 'DELTA_BYTE_ARRAY'])
  assert.deepEqual(await encodingsIn({ encodings: 'basic' }), ['PLAIN', 'RLE_DICTIONARY', 'PLAIN', 'PLAIN'])
})

test('a sort is followed and recorded, in row groups of just the size asked for', async (t) => {
  const table = await opened(t, await writeLarge(t, 1_500_000))
  const { copy } = await rewritten(t, table, {
    sort: [{ column: 'scattered', descending: true }],
    rowGroupRows: 400_000,
  })
  assert.deepEqual(await groupSizes(copy), [400_000, 400_000, 400_000, 300_000])
  assert.deepEqual(await copy.rows({ columns: ['scattered'], offset: 799_999, limit: 2 }), [['700000'], ['699999']])
  const { row_groups } = await footerOf(copy)
  assert.deepEqual(row_groups[3].sorting_columns, [{ column_idx: 1, descending: true, nulls_first: false }])
})

test('filters skip by its page index and its Bloom filters', async (t) => {
  const table = await tableOf(t, 'SELECT i AS id, md5(i::VARCHAR) AS code FROM range(100000) t(i)')
  const { copy } = await rewritten(t, table, { bloom: ['code'], rowGroupRows: 50_000 })
  const skipsFor = async (filter: string) => {
    const { matches, skipped } = await copy.explain({ filter })
    return [matches, ...new Set(skipped.map(({ by }) => by))]
  }
  assert.ok((await skipsFor('id = 77777')).includes('page-index'))
  assert.deepEqual(await skipsFor("code = 'cfcd208495d565ef66e7dff9f98764da'"), [1, 'bloom-filter'])
})

test('statistics count NaN, and shorten long text', async (t) => {
  const table = await tableOf(
    t,
    "SELECT unnest([1, 'NaN'::DOUBLE, NULL]) AS x, 2::FLOAT AS y, repeat('é', 2000) AS text",
  )
  const { copy } = await rewritten(t, table)
  const [x, y, text] = (await footerOf(copy)).row_groups[0].columns.map((chunk) => chunk.meta_data.statistics)
  assert.deepEqual(x, { null_count: 1, nan_count: 1 })
  assert.equal(y.nan_count, 0)
  assert.deepEqual([text.is_min_value_exact, text.is_max_value_exact], [false, false])
  assert.deepEqual((await copy.check()).findings, [])
})

test('a prediction is exact for a small table, and within a tenth for a large one', async (t) => {
  const small = await openFixture(t, TRIPS)
  assert.deepEqual(await predictRewrite(small), (await rewritten(t, small)).sizes)
  const large = await tableOf(
    t,
    `SELECT i AS id, if(i < 1300000, NULL, hash(i) % 1000) AS late, repeat('x', 400) || i % 9 AS wide FROM range(3000000) t(i)`,
  )
  const [predicted, { sizes }] = [await predictRewrite(large), await rewritten(t, large)]
  assert.equal(predicted.isExact, false)
  const pairs = [[predicted, sizes], ...sizes.columns.map((column, c) => [predicted.columns[c], column])]
  for (const [guess, real] of pairs)
    assert.ok(Math.abs(guess.after / real.after - 1) < 0.1, JSON.stringify([guess, real]))
})

test('options that cannot be followed are refused, and so is damage', async (t) => {
  const table = await tableOf(t, 'SELECT true AS flag')
  const cases: [object, RegExp][] = [
    [{ codec: 'brotli' }, /one of zstd, snappy/],
    [{ level: 23 }, /from 1 to 22/],
    [{ codec: 'snappy', level: 1 }, /Only ZSTD and GZIP/],
    [{ rowGroupRows: 0 }, /at least one row/],
    [{ bloom: ['flag'] }, /boolean/],
    [{ sort: [{ column: 'none' }] }, /no column "none"/],
  ]
  for (const [options, message] of cases) await assert.rejects(rewrite(table, options), { code: 'bad-query', message })

  const [page] = await (await openFixture(t, TRIPS)).pages({ rowGroup: 0, leaf: 0 })
  const damaged = new Blob([fixtureBytes(TRIPS).fill(0x55, page.body, page.end)])
  await assert.rejects(rewrite(await opened(t, damaged)), { code: 'page-checksum' })
  await assert.rejects(rewrite(await opened(t, damaged, { salvage: true })), /Repair the table first/)
})

test("an export and a repair keep their source's codec, and are no larger", async (t) => {
  const select =
    'SELECT i AS id, md5((i % 5000)::VARCHAR) AS code, hash(i) % 1000 / 10 AS price FROM range(300000) t(i)'
  for (const codec of ['ZSTD', 'GZIP', 'SNAPPY', 'LZ4_RAW']) {
    const table = await tableOf(t, select, `COMPRESSION ${codec}`)
    const exported = await bytesOf(table.export({ format: 'parquet' }))
    assert.deepEqual(await codecsOf(await opened(t, new Blob([exported]))), [codec])
    assert.ok(exported.length <= table.files[0].size * 1.02, `${codec}: ${exported.length} of ${table.files[0].size}`)
    const repaired = await opened(t, new Blob([await bytesOf(table.repair({ partial: true }))]))
    assert.deepEqual(await codecsOf(repaired), [codec])
  }
})
