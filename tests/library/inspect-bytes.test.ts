import assert from 'node:assert/strict'
import { test } from 'node:test'
import { ENCODING_CLASSES, type Table } from 'parquet-floorplan'
import { cutTrips } from '../support/damage.ts'
import { ALL_FILES, fixture, fixtureBytes, temporaryFolder, TRIPS, writeSparse } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'
import { assertCovered, assertLike, assertTiles, regionsOf, spansOf, unaccounted } from './inspect-checks.ts'
import { chunkField, footerNode, withFooterBytes } from './inspect-footers.ts'

for (const name of ALL_FILES) {
  test(`every byte of ${name} is named once`, async (t) => {
    const table = await openFixture(t, name)
    const { regions, spans } = await assertCovered(table)
    assert.deepEqual([...unaccounted(regions), ...unaccounted(spans)], [])
    const chunks = (await table.chunks()).filter(({ start, end }) => end > start)
    assert.deepEqual(
      regions.filter(({ kind }) => kind === 'chunk'),
      chunks.map(({ start, end, rowGroup, leaf }) => ({ start, end, kind: 'chunk', rowGroup, leaf })),
    )
  })
}

test('spans do not depend on the window', async (t) => {
  const [narrow, wide] = [await openFixture(t, TRIPS), await openFixture(t, TRIPS)]
  assert.deepEqual(await spansOf(narrow, 0, 333), await spansOf(wide))
})

test('a page is named field by field, then part by part', async (t) => {
  const table = await openFixture(t, 'trips/plain.parquet')
  const [page] = await table.pages({ rowGroup: 0, leaf: 0 })
  const spans = await table.annotate({ start: page.start, end: page.end })
  const value = (name: string) => spans.find((span) => span.name === name)?.value
  assert.equal(value('type'), 'DATA_PAGE')
  assert.equal(value('data_page_header.num_values'), String(page.values))
  assert.deepEqual(
    spans.filter(({ start }) => start >= page.body).map(({ kind }) => kind),
    ['length', 'levels', 'values'],
  )
  const values = spans[spans.length - 1]
  assert.deepEqual([values.within, values.rowGroup, values.leaf, values.page], ['Row group 0 › id › page 0', 0, 0, 0])
  const stored = new BigInt64Array((await table.bytes(values)).slice().buffer)
  assert.deepEqual(
    [...stored],
    Array.from({ length: page.values }, (_, id) => BigInt(id)),
  )
})

test('the layout has indexes, Bloom filters and each chunk’s encoding', async (t) => {
  const regions = await regionsOf(await openFixture(t, TRIPS))
  const count = (wanted: string) => regions.filter(({ kind }) => kind === wanted).length
  assert.deepEqual(['chunk', 'column-index', 'offset-index', 'bloom-filter'].map(count), [48, 48, 48, 8])
  const classOf = async (name: string, leaf: number) => {
    const layout = await (await openFixture(t, `trips/${name}.parquet`)).layout()
    return ENCODING_CLASSES[layout.encoding[layout.leaf.indexOf(leaf)]]
  }
  assert.deepEqual(await Promise.all([classOf('plain', 0), classOf('snappy', 3), classOf('brotli-fallback', 4)]), [
    'plain',
    'dictionary',
    'fallback',
  ])
  assert.deepEqual(await Promise.all([classOf('lz4-delta', 0), classOf('split', 0), classOf('lz4-delta', 10)]), [
    'delta',
    'split',
    'rle',
  ])
})

test('the footer’s tree and JSON have the format’s names, and typed statistics', async (t) => {
  const table = await openFixture(t, TRIPS)
  const { footer } = await table.overview()
  assertTiles(await table.footerTree(), footer!.start, footer!.end - 1)
  assert.equal((await footerNode(table, chunkField(1, 0, 'statistics min_value'))).value, '250')
  assert.deepEqual(
    (await table.footerTree({ path: [3], offset: 1, limit: 2 })).map(({ name }) => name),
    ['[1]', '[2]'],
  )
  const json = JSON.parse(Buffer.from(await table.footerJson()).toString()) as { row_groups: { columns: object[] }[] }
  assertLike(json, { num_rows: 1000, created_by: table.files[0].writer })
  assertLike(json.row_groups[1].columns[0], {
    meta_data: { codec: 'ZSTD', path_in_schema: ['id'], num_values: 250, statistics: { max_value: '499' } },
  })
})

test('a Bloom filter without a recorded length is measured', async (t) => {
  const table = await openFixture(t, TRIPS)
  const length = await footerNode(table, chunkField(0, 4, 'bloom_filter_length'))
  // The same field as an empty string, which readers skip.
  const changed = await opened(t, withFooterBytes(fixtureBytes(TRIPS), length, [0x18, 0]))
  assert.equal((await changed.chunks())[4].bloomFilter?.end, undefined)
  const filters = async (of: Table) => (await regionsOf(of)).filter(({ kind }) => kind === 'bloom-filter')
  assert.deepEqual(await filters(changed), await filters(table))
})

test('a copy of a chunk’s metadata after it is named', async (t) => {
  const name = 'trips/plain.parquet'
  const [file, table] = [fixtureBytes(name), await openFixture(t, name)]
  const { footer, rowGroups } = await table.overview()
  const entry = await footerNode(table, ['row_groups', `[${rowGroups.length - 1}]`, 'columns', '[11]'])
  const parts = [file.subarray(0, footer!.start), file.subarray(entry.start, entry.end), file.subarray(footer!.start)]
  const { regions, spans } = await assertCovered(await opened(t, new Blob(parts)))
  assertLike(regions.at(-4), { kind: 'chunk-metadata', start: footer!.start, leaf: 11 })
  assert.ok(spans.some(({ name, within }) => name === 'meta_data.codec' && within.endsWith('column metadata')))
})

test('a chunk that claims the bytes of others ends where they start', async (t) => {
  const table = await openFixture(t, TRIPS)
  const size = await footerNode(table, chunkField(0, 2, 'total_compressed_size'))
  const huge = [0x16, 0xfe, ...Array<number>(8).fill(0xff), 1]
  const { regions } = await assertCovered(await opened(t, withFooterBytes(fixtureBytes(TRIPS), size, huge)))
  assert.deepEqual(regions.slice(0, -3), (await regionsOf(table)).slice(0, -3))
})

test('bytes before and after a file are unaccounted', async (t) => {
  const file = fixtureBytes(TRIPS)
  const table = await opened(t, new Blob(['leading bytes', file, '\n']))
  const { regions, spans } = await assertCovered(table)
  const outside = [0, 13 + file.length]
  assert.deepEqual(
    [unaccounted(regions), unaccounted(spans)].map((parts) => parts.map(({ start }) => start)),
    [outside, outside],
  )
  assertLike((await table.chunks())[0], { start: 17, dictionaryPageOffset: 17 })
})

test('each of two joined files has its own layout in the one source', async (t) => {
  const file = fixtureBytes(TRIPS)
  const table = await opened(t, new Blob([file, file]))
  for (const part of [0, 1]) {
    const { spans } = await assertCovered(table, part)
    const start = (1 - part) * file.length
    assert.deepEqual(unaccounted(spans), [
      { start, end: start + file.length, kind: 'unaccounted', name: 'another of the joined files', within: 'File' },
    ])
  }
  assert.deepEqual((await table.overview({ file: 1 })).rowGroups[0].rows, [1000, 1250])
  assert.ok((await table.locate(1000, 'id'))[0].start > file.length)
})

test('a rebuilt file has chunks and no footer', async (t) => {
  const table = await opened(t, new Blob([cutTrips()]), { salvage: true, donor: fixture(TRIPS) })
  const { regions } = await assertCovered(table)
  assert.ok(regions.filter(({ kind }) => kind === 'chunk').length >= 24)
  assert.ok(!regions.some(({ kind }) => kind.startsWith('footer')))
  assert.equal((await table.overview()).footer, undefined)
  assert.deepEqual(await table.footerTree(), [])
})

test('a column without its key is drawn, and not read', async (t) => {
  const table = await opened(t, fixture('encrypted/plaintext-footer.parquet'))
  const code = (await table.chunks()).find(({ path }) => path === 'code')!
  assert.deepEqual([code.encrypted, code.unreadable], [true, undefined])
  assert.deepEqual(unaccounted((await assertCovered(table)).spans), [])
  assertLike(await table.annotate(code), [{ start: code.start, end: code.end, kind: 'encrypted' }])
  await assert.rejects(table.pages(code), { code: 'encrypted' })
})

test('offsets past 4 GiB are exact', async (t) => {
  const path = `${await temporaryFolder(t)}/sparse.parquet`
  await writeSparse(path)
  const table = await opened(t, path)
  const { size } = table.files[0]
  assertTiles(await regionsOf(table), 0, size)
  assertLike(await table.annotate({ start: size - 1, end: size }), [{ start: size - 4, value: 'PAR1' }])
})

test('no change to one byte leaves a byte uncovered', async (t) => {
  const file = fixtureBytes('nested/indexed-v2.parquet')
  let inspected = 0
  for (let at = 4; at < file.length; at += Math.ceil(file.length / 60)) {
    const bytes = Buffer.from(file)
    bytes[at] ^= 0x4d
    const table = await opened(t, new Blob([bytes]), { salvage: true }).catch(() => undefined)
    if (!table) continue
    await assertCovered(table)
    ++inspected
  }
  assert.ok(inspected > 50)
})
