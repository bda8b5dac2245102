import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { quotedString } from '@duckdb/node-api'
import type { Advice, Source } from 'parquet-floorplan'
import { duckdb } from '../support/duckdb.ts'
import { ALL_FILES, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'
import { assertLike } from './inspect-checks.ts'
import { chunkField, footerNode, withFooterBytes } from './inspect-footers.ts'

interface Shape {
  rows?: number
  /** Beside `noise`, which gives the file its size. */
  columns?: string
  options?: string
}

const SHUFFLED = 'i * 7919 % 300000'
const timeOf = (seconds: string) => `TIMESTAMP '2024-01-01' + to_seconds(${seconds}) AS time`

/** By default a file of a few megabytes with nothing to change: six row groups, in order of time. */
async function write(
  t: TestContext,
  { rows = 300_000, columns = timeOf('i'), options = 'ROW_GROUP_SIZE 51200' }: Shape,
) {
  const path = join(await temporaryFolder(t), 'shape.parquet')
  const select = `SELECT ${columns}, CASE WHEN i % ${Math.ceil(rows / 300_000)} = 0 THEN hash(i) END AS noise`
  await duckdb(`COPY (${select} FROM range(${rows}) t(i)) TO ${quotedString(path)} (${options})`)
  return path
}

const topicsOf = (advice: Advice[]) => advice.map(({ topic }) => topic)

async function assertAdvises(
  t: TestContext,
  source: Source,
  topic: Advice['topic'],
  evidence: RegExp,
  leaves?: number[],
) {
  const advice = await (await opened(t, source)).advice()
  assert.deepEqual(topicsOf(advice), [topic])
  assert.match(advice[0].evidence, evidence)
  assert.deepEqual(advice[0].leaves, leaves)
}

async function assertSilent(t: TestContext, source: Source) {
  assert.deepEqual(await (await opened(t, source)).advice(), [])
}

async function withFooterField(t: TestContext, path: string, names: string[], bytes: number[]): Promise<Blob> {
  return withFooterBytes(await readFile(path), await footerNode(await opened(t, path), names), bytes)
}

test('a file with nothing to change gets no advice, nor does a small one', async (t) => {
  await assertSilent(t, await write(t, {}))
  for (const name of ALL_FILES) assert.deepEqual(await (await openFixture(t, name)).advice(), [], name)
})

test('small row groups', async (t) => {
  const path = await write(t, { options: 'ROW_GROUP_SIZE 2048' })
  await assertAdvises(t, path, 'small-row-groups', /147 row groups average 2,040 rows/)
  await assertSilent(t, await write(t, { options: 'ROW_GROUP_SIZE 40960' }))
})

test('a large row group', async (t) => {
  const path = await write(t, { rows: 10_100_000, columns: '1 AS one', options: 'ROW_GROUP_SIZE 20000000' })
  const advice = await (await opened(t, path)).advice()
  assert.match(advice.find(({ topic }) => topic === 'large-row-groups')?.evidence ?? '', /has 10,100,000 rows/)
})

test('a large footer', async (t) => {
  const options = (size: number) => `ROW_GROUP_SIZE 51200, KV_METADATA {note: repeat('x', ${size})}`
  await assertAdvises(t, await write(t, { options: options(1_100_000) }), 'large-footer', /takes 1\.1 MB, 2\d%/)
  await assertSilent(t, await write(t, { options: options(900_000) }))
})

test('no compression', async (t) => {
  const path = await write(t, { options: 'ROW_GROUP_SIZE 51200, COMPRESSION uncompressed' })
  await assertAdvises(t, path, 'no-compression', /100% of the data/, [0, 1])
})

test('no statistics', async (t) => {
  const path = await write(t, {})
  // A column order that readers do not know makes them drop the bounds.
  const source = await withFooterField(t, path, ['column_orders', '[0]'], [0])
  await assertAdvises(t, source, 'no-statistics', /None of the 6 row groups .* for time,/, [0])
})

test('no page index', async (t) => {
  await assertAdvises(t, await write(t, { options: 'ROW_GROUP_SIZE 300000' }), 'no-page-index', /^100% of the data/)
})

test('a dictionary that fell back', async (t) => {
  const path = await write(t, { options: 'ROW_GROUP_SIZE 300000' })
  // DuckDB never changes encoding within a chunk, so the footer is made to list RLE_DICTIONARY and DELTA_BINARY_PACKED.
  const source = await withFooterField(t, path, chunkField(0, 1, 'encodings'), [0x19, 0x25, 16, 10])
  const topic = 'dictionary-fallback'
  assertLike(await (await opened(t, source)).advice(), [{ topic: 'no-page-index' }, { topic, leaves: [1] }])
})

test('ranges that overlap, unless another column is in order', async (t) => {
  const path = await write(t, { columns: timeOf(SHUFFLED) })
  await assertAdvises(t, path, 'overlapping-ranges', /In time, .* covers 5 of the other 5/, [0])
  await assertSilent(t, await write(t, { columns: `${timeOf(SHUFFLED)}, i` }))
})

test('an outlier', async (t) => {
  const path = await write(t, { columns: timeOf('CASE WHEN i = 280000 THEN -86400 * 365 ELSE i END') })
  await assertAdvises(t, path, 'outlier', /stretch 1 of 6 row groups .* from 2023-01-01 00:00:00/, [0])
})

test('small files', async (t) => {
  const folder = (files: number) =>
    temporaryFolder(
      t,
      Object.fromEntries(Array.from({ length: files }, (_, i) => [`${i}.parquet`, fixtureBytes(TRIPS)])),
    )
  await assertAdvises(t, await folder(20), 'small-files', /20 files average/)
  await assertSilent(t, await folder(19))
})
