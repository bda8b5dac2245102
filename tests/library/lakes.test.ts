import assert from 'node:assert/strict'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { diagnose, open } from 'parquet-floorplan'
import { fixture, TRIPS } from '../support/fixtures.ts'
import { listen, sendRange } from '../support/host.ts'
import { commitOf, copyOf, edit, lake, sorted, versionsOf } from '../support/lakes.ts'
import { bytesOf, opened } from '../support/tables.ts'

const TABLES = [
  'delta-trips',
  'delta-evolved',
  'delta-partitioned',
  'iceberg-deletes',
  'iceberg-types',
  'iceberg-migrated',
]

for (const name of TABLES) {
  test(`${name} has the columns and rows of each of its versions`, async (t) => {
    const versions = versionsOf(name)
    for (const { version, columns, rows } of versions) {
      const table = await opened(t, lake(name), { version })
      assert.equal(table.version, version)
      assert.deepEqual(
        table.columns.map(({ name, type }) => [name, type]),
        Object.entries(columns),
      )
      assert.equal(table.rowCount, rows.length)
      assert.deepEqual(sorted(await table.rows()), sorted(rows))
    }
    const newest = await opened(t, lake(name))
    assert.deepEqual([newest.format, newest.version], [name.split('-')[0], versions.at(-1)!.version])
    assert.deepEqual(
      (await newest.versions()).map(({ version }) => version),
      versions.map(({ version }) => version),
    )
  })

  test(`${name} is healthy, and is the same through SQL, an export and a repair`, async (t) => {
    const { verdict, findings } = await diagnose(lake(name))
    assert.deepEqual([verdict, findings], ['ok', []])
    const table = await opened(t, lake(name))
    const rows = await table.rows()
    for (const file of [table.export({ format: 'parquet' }), table.repair()])
      assert.deepEqual(await (await opened(t, new Blob([await bytesOf(file)]))).rows(), rows)
    const result = await table.select('SELECT *')
    t.after(() => result.close())
    assert.deepEqual(await result.rows(), rows)
  })
}

test('deleted rows are left out of windows, filters, sorts and profiles', async (t) => {
  const isDeleted = (id: number) =>
    [0, 7, 139_999].includes(id) || (id >= 29_990 && id < 60_010) || (id >= 70_002 && id < 130_000 && id % 3 === 0)
  const ids = Array.from({ length: 140_000 }, (_, id) => id).filter((id) => !isDeleted(id))
  const cells = (some: number[]) => some.map((id) => [`${id}`, `[${id}]`])
  const table = await opened(t, lake('delta-vectors'))
  assert.deepEqual([table.rowCount, table.files[0].deletedRows], [ids.length, 140_000 - ids.length])
  for (const offset of [0, 29_980, 39_975, 53_300, ids.length - 5])
    assert.deepEqual(await table.rows({ offset, limit: 30 }), cells(ids.slice(offset, offset + 30)))
  assert.deepEqual(await table.rows(), cells(ids))
  for (const from of [0, 29_000, 59_990, 66_990, 101_000, 139_000]) {
    const filter = `id BETWEEN ${from} AND ${from + 1500}`
    assert.deepEqual(await table.rows({ filter }), cells(ids.filter((id) => id >= from && id <= from + 1500)))
  }
  assert.ok((await table.explain({ filter: 'id = 101002' })).skipped.some(({ by }) => by === 'page-index'))
  assert.deepEqual(await table.rows({ sort: [{ column: 'id', descending: true }], limit: 1 }), cells([139_998]))
  const { count, min } = await table.profile('id')
  assert.deepEqual([count, min], [ids.length, '1'])
  assert.equal((await table.locate(29_988, 'id'))[0].rowGroup, 2)
  const liveBefore = (row: number) => ids.filter((id) => id < row).length
  const { rowGroups } = await table.overview()
  assert.deepEqual(
    rowGroups.map(({ rows }) => rows[1]),
    [30_000, 60_000, 90_000, 120_000, 140_000].map(liveBefore),
  )
  assert.deepEqual((await table.pages({ rowGroup: 2, leaf: 0 }))[1].rows, [67_000, 74_000].map(liveBefore))
  assert.equal((await opened(t, new Blob([await bytesOf(table.repair())]))).rowCount, ids.length)
  assert.deepEqual(
    await (await opened(t, lake('delta-vectors'), { version: 1 })).rows({ offset: 5, limit: 2 }),
    cells([6, 8]),
  )
})

test('a field that a file lacks has its default, unless its struct is null', async (t) => {
  const table = await opened(t, lake('iceberg-types'))
  assert.deepEqual(await table.rows({ columns: ['point.x', 'point.y', 'origin.y', 'nowhere.y'] }), [
    ['3', '9', '9', null],
    [null, null, '9', null],
  ])
  assert.equal(await table.count({ filter: 'point.y = 9' }), 1)
  assert.equal(await table.count({ filter: "a1 = '22:31:08.123456' AND nowhere.x IS NULL" }), 2)
})

test('opening reads no data file, and a filter only those that may match', async (t) => {
  for (const [name, filter, matches] of [
    ['delta-trips', "city = 'Oslo'", 6],
    ['delta-trips', 'id > 11 AND fare < 13', 1],
    ['iceberg-deletes', 'id = 12', 1],
    ['iceberg-deletes', "city = 'Lima'", 6],
  ] as const) {
    const folder = await copyOf(t, name)
    const table = await opened(t, folder, { version: versionsOf(name)[name === 'delta-trips' ? 2 : 0].version })
    const kept = new Set((await table.explain({ filter })).skipped.map(({ file }) => table.files[file].path))
    assert.ok(kept.size >= table.files.length / 2, filter)
    // The files that were skipped are made unreadable, and are not missed.
    for (const path of kept)
      await writeFile(join(folder, path), Buffer.alloc((await readFile(join(folder, path))).length))
    const again = await opened(t, folder, { version: table.version! })
    assert.equal((await again.rows({ filter })).length, matches)
    await assert.rejects(again.rows())
  }
})

test('the history gives each version its time, operation and changes', async (t) => {
  const delta = await (await opened(t, lake('delta-vectors'))).versions()
  const nothing = { files: 0, rows: 0, bytes: 0 }
  const { length: bytes } = await readFile(join(lake('delta-vectors'), 'ids.parquet'))
  assert.deepEqual(delta.slice(0, 2), [
    {
      version: '0',
      time: '2024-02-15T08:00:00Z',
      operation: 'WRITE',
      added: { files: 1, rows: 140_000, bytes },
      removed: nothing,
    },
    {
      version: '1',
      time: '2024-02-15T08:01:00Z',
      operation: 'DELETE',
      added: nothing,
      removed: { ...nothing, rows: 3 },
    },
  ])
  const counts = versionsOf('delta-trips').map(({ rows }) => rows.length)
  assert.deepEqual(
    (await (await opened(t, lake('delta-trips'))).versions()).map(({ added, removed }) => added.rows! - removed.rows!),
    counts.map((count, i) => count - (counts[i - 1] ?? 0)),
  )
  const iceberg = await (await opened(t, lake('iceberg-deletes'))).versions()
  assert.deepEqual(
    iceberg.slice(0, 3).map(({ added, removed }) => [added.rows, removed.rows]),
    [
      [12, 0],
      [0, 2],
      [0, null],
    ],
  )
})

test('a time chooses the version that was the newest then', async (t) => {
  for (const name of ['delta-vectors', 'iceberg-deletes']) {
    const versions = await (await opened(t, lake(name))).versions()
    for (const [asOf, position] of [
      ['2024-02-15T08:00:59.999Z', 0],
      ['2024-02-15T09:01:00+01:00', 1],
      [new Date('2030-01-01'), -1],
    ] as const)
      assert.equal((await opened(t, lake(name), { asOf })).version, versions.at(position)!.version)
    for (const options of [{ asOf: '2024-02-15' }, { version: '99' }])
      await assert.rejects(open(lake(name), options), { code: 'bad-query', message: /0 to 2|7000000000000000006/ })
  }
  for (const options of [
    { asOf: 'yesterday' },
    { asOf: new Date(NaN) },
    { version: '1st' },
    { version: '1', asOf: '2030-01-01' },
  ])
    await assert.rejects(open(lake('delta-vectors'), options), { code: 'bad-query' })
  await assert.rejects(open(fixture(TRIPS), { version: '0' }), { code: 'bad-query', message: /neither/ })
})

test('a metadata file opens as the table that it describes, which may have no snapshot', async (t) => {
  const table = await opened(t, join(lake('iceberg-deletes'), 'metadata/v1.metadata.json'))
  // Newer metadata uses the folder's data files, so none is called unreferenced.
  assert.deepEqual(new Set((await table.storedFiles()).map(({ state }) => state)), new Set(['unknown']))
  assert.deepEqual([table.version, table.files, table.columns.length], [null, [], 3])
  assert.deepEqual([await table.rows(), await table.versions(), (await table.check()).verdict], [[], [], 'ok'])
  assert.equal((await opened(t, new Blob([await bytesOf(table.export({ format: 'parquet' }))]))).columns.length, 3)
})

test('a metadata file on a server that lists nothing is followed, but only beneath its folder', async (t) => {
  const folder = await copyOf(t, 'iceberg-deletes')
  const asked: string[] = []
  const origin = await listen(t, (request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://host')
    asked.push(pathname + search)
    readFile(join(folder, pathname.replace('/table/', ''))).then(
      (file) => sendRange({ request, response, index: 0 }, file),
      () => response.writeHead(404).end(),
    )
  })
  const url = `${origin}/table/metadata/v10.metadata.json?signed`
  assert.deepEqual(sorted(await (await opened(t, url)).rows()), sorted(versionsOf('iceberg-deletes').at(-1)!.rows))
  assert.ok(asked.every((path) => /^\/table\/(meta)?data\/[^/]+\?signed$/.test(path)))
  await rm(join(folder, 'data/lima.parquet'))
  await assert.rejects(open(url), { code: 'missing-file', message: /lima\.parquet/ })
})

test('a compacted log stands in for commits that are gone', async (t) => {
  const folder = await copyOf(t, 'delta-vectors')
  const [first, second] = await Promise.all([0, 1].map((version) => readFile(commitOf(folder, version), 'utf8')))
  const reconciled = first.replace(/^\{"add".*\n/m, '') + second
  await writeFile(commitOf(folder, 0).replace('.json', '.00000000000000000001.compacted.json'), reconciled)
  await Promise.all([0, 1].map((version) => rm(commitOf(folder, version))))
  const table = await opened(t, folder, { version: '1' })
  assert.deepEqual([table.rowCount, (await table.versions()).map(({ version }) => version)], [139_997, ['1', '2']])
})

test("the query for DuckDB scans the table's log at the same version", async (t) => {
  const sqlOf = async (name: string, version?: string) =>
    (await opened(t, lake(name), { version })).sql({ from: 'there' })
  assert.equal(await sqlOf('delta-trips'), "SELECT *\nFROM delta_scan('there');")
  assert.match(await sqlOf('delta-trips', '1'), /delta_scan\('there', version = 1\)/)
  assert.match(
    await sqlOf('iceberg-deletes', '7000000000000000002'),
    /iceberg_scan\('there', version = 'v10', allow_moved_paths = true, snapshot_from_id = 7000000000000000002\)/,
  )
})

test("an inline deletion vector may end in a short word, as Rust's encoder writes it", async (t) => {
  const folder = await copyOf(t, 'delta-vectors')
  // One array container that holds row 5, in 34 bytes.
  const vector = '"^Bg9^0rr910000000000iXQKl0rr91000005c8Xg##0f5", "sizeInBytes": 34, "cardinality": 1}'
  await edit(commitOf(folder, 1), (text) => text.replace(/(?<="pathOrInlineDv": ).*?"cardinality": 3\}/, vector))
  const table = await opened(t, folder, { version: '1' })
  assert.deepEqual(await table.rows({ columns: ['id'], offset: 4, limit: 2 }), [['4'], ['6']])
})
