import assert from 'node:assert/strict'
import { test } from 'node:test'
import { FLIPPED, flippedTrips } from '../support/damage.ts'
import { writeLarge } from '../support/duckdb.ts'
import { expected, filesIn, fixture, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'
import { assertCovered, assertLike, assertTiles } from './inspect-checks.ts'

for (const name of filesIn('trips', 'types', 'encrypted')) {
  test(`a cell of ${name} leads to its page, which holds it`, async (t) => {
    const table = await openFixture(t, name)
    const { rows } = expected(name.split('/')[0])
    for (const row of [0, Math.floor(rows.length * 0.61), rows.length - 1]) {
      for (const [column, cell] of rows[row].entries()) {
        const [place] = await table.locate(row, column)
        const listed = (await table.pages(place))[place.page]
        assert.deepEqual([listed.start, listed.end], [place.start, place.end])
        const page = await table.page({ ...place, offset: row - listed.rows[0], limit: 1 })
        assertLike(page, listed)
        const [{ value }] = page.entries
        assert.equal(value, value?.endsWith('…') ? `${cell?.slice(0, value.length - 1)}…` : cell)
        const [span] = await table.annotate({ start: place.start, end: place.start + 1 })
        assert.deepEqual([span.rowGroup, span.leaf, span.page], [place.rowGroup, place.leaf, place.page])
      }
    }
  })
}

for (const name of filesIn('nested', 'trips')) {
  test(`the pages of ${name} fill their chunks, with all their rows and values`, async (t) => {
    const table = await openFixture(t, name)
    for (const group of (await table.metadata()).rowGroups) {
      for (const chunk of group.chunks) {
        const pages = await table.pages(chunk)
        assertTiles(pages, chunk.start, chunk.end)
        const data = pages.filter(({ type }) => type !== 'dictionary')
        assertTiles(
          data.map(({ rows: [start, end] }) => ({ start, end })),
          ...group.rows,
        )
        assert.equal(
          data.reduce((sum, { values }) => sum + values, 0),
          chunk.values,
        )
      }
    }
  })
}

test('a page shows its header, checksum, index entry and dictionary indices', async (t) => {
  const table = await openFixture(t, TRIPS)
  const page = await table.page({ rowGroup: 1, leaf: 0, page: 2, offset: 5, limit: 1 })
  assert.deepEqual([page.rows, page.checksum], [[310, 370], 'matches'])
  assert.deepEqual(page.indexEntry, { firstRow: 60, min: '310', max: '369', nullCount: 0, allNull: false })
  assert.deepEqual(page.entries, [{ definition: 1, dictionaryIndex: 65, value: '315' }])
  assertTiles(page.header, page.start, page.body - 1)
  const dictionary = await table.page({ rowGroup: 1, leaf: 0, page: 0, offset: 65, limit: 1 })
  assert.deepEqual([dictionary.rows, dictionary.entries], [[250, 500], [{ value: '315' }]])
  assert.deepEqual((await table.page({ rowGroup: 1, leaf: 0, page: 2, offset: 1e9 })).entries, [])
})

test('a nested cell is in a page of each leaf, whose levels start its rows', async (t) => {
  const table = await openFixture(t, 'nested/pyarrow.parquet')
  const { schema } = await table.overview()
  for (const column of table.columns.keys()) {
    const leaves = schema.filter((node) => node.column === column && node.leaf !== undefined)
    const places = await table.locate(0, column)
    assert.deepEqual(
      places.map(({ path }) => path),
      leaves.map(({ path }) => path),
    )
    for (const place of places) {
      const { entries, rows } = await table.page({ ...place, limit: 1e6 })
      assert.equal(entries.filter(({ repetition }) => !repetition).length, rows[1] - rows[0])
    }
  }
})

test('a page that fails its checksum says so', async (t) => {
  const table = await opened(t, new Blob([flippedTrips()]))
  const page = await table.page((await table.locate(FLIPPED.rows[0], FLIPPED.column))[0])
  assert.deepEqual([page.checksum, page.entries], ['fails', []])
  assert.match(page.error ?? '', /expected checksum/)
})

test('a broken header is an unreadable stretch between pages that keep their numbers', async (t) => {
  const chunk = { rowGroup: 0, leaf: 0 }
  const name = 'trips/snappy.parquet'
  const healthy = await (await openFixture(t, name)).pages(chunk)
  const bytes = fixtureBytes(name).fill(0xff, healthy[2].start, healthy[2].start + 3)
  const table = await opened(t, new Blob([bytes]))
  const pages = await table.pages(chunk)
  assertLike(pages[2], { type: 'unreadable', lost: 'page-damaged', rows: healthy[2].rows })
  assert.deepEqual(pages.toSpliced(2, 1), healthy.toSpliced(2, 1))
  assert.match((await table.page({ ...chunk, page: 2 })).error ?? '', /expected a page header/)
  const { spans } = await assertCovered(table)
  assertLike(
    spans.filter(({ kind }) => kind === 'unaccounted'),
    [{ start: healthy[2].start, end: healthy[2].end, page: 2 }],
  )
})

test('in a folder, rows are the table’s, and a partition column has no page', async (t) => {
  const table = await opened(t, fixture('hive/trips'))
  const file = table.files.length - 1
  const row = table.files[file].rows[0]
  const [place] = await table.locate(row, 0)
  assert.deepEqual([place.file, (await table.page(place)).rows[0]], [file, row])
  const partition = table.columns.findIndex(({ partition }) => partition)
  assert.deepEqual(await table.locate(row, partition), [])
})

test('a file of a folder that could not be read has bytes and no structure', async (t) => {
  const folder = await temporaryFolder(t, { 'a.parquet': fixtureBytes(TRIPS), 'b.parquet': '<html></html>' })
  const table = await opened(t, folder, { salvage: true })
  await assert.rejects(table.overview({ file: 1 }), { code: 'not-parquet', message: /^b\.parquet has no structure/ })
  assert.equal(Buffer.from(await table.bytes({ file: 1, start: 1, end: 5 })).toString(), 'html')
})

test('a position that does not exist is a bad query', async (t) => {
  const table = await openFixture(t, TRIPS)
  const { size } = table.files[0]
  const calls = [
    () => table.layout({ file: 1 }),
    () => table.bytes({ file: 1, start: 0, end: 1 }),
    () => table.bounds({ leaf: 12 }),
    () => table.pages({ rowGroup: 4, leaf: 0 }),
    () => table.pages({ rowGroup: 0, leaf: -1 }),
    () => table.pages({ rowGroup: NaN, leaf: 0 }),
    () => table.page({ rowGroup: 0, leaf: 0, page: 2 ** 32 }),
    () => table.locate(1000, 'id'),
    () => table.locate(0.5, 'id'),
    () => table.locate(0, 'absent'),
    () => table.bytes({ start: 5, end: 4 }),
    () => table.annotate({ start: size + 1, end: size + 2 }),
    () => table.footerTree({ path: [0, 0] }),
    () => table.schemaText('xml' as 'sql'),
  ]
  for (const call of calls) await assert.rejects(call, { code: 'bad-query' }, String(call))
  assert.deepEqual(await table.chunks({ rowGroups: [4, 9] }), [])
  assert.equal((await table.bytes({ start: size - 4, end: size + 4 })).length, 4)
})

test('`annotate` refuses more than a mebibyte', async (t) => {
  const table = await opened(t, await writeLarge(t, 50_000))
  await assert.rejects(table.annotate({ start: 0, end: 2 ** 20 + 1 }), {
    code: 'bad-query',
    message: /1,048,576 bytes/,
  })
})
