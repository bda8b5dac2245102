import assert from 'node:assert/strict'
import { copyFile, mkdir, readFile, rm, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { diagnose, open } from 'parquet-floorplan'
import { fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { commitOf, copyOf, edit, lake, sorted, versionsOf } from '../support/lakes.ts'
import { opened } from '../support/tables.ts'

const flip = (path: string, at: number) =>
  edit(path, (text) => text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 0x55) + text.slice(at + 1))

const summaryOf = async (folder: string) => {
  const { verdict, findings } = await diagnose(folder)
  return [verdict, ...findings.map(({ cause, severity, file }) => `${severity} ${cause} ${file}`)]
}

test('a missing file is named, and salvage gives the others', async (t) => {
  const folder = await copyOf(t, 'delta-trips')
  const { files, rowCount } = await opened(t, folder)
  const [{ path, rows }] = files
  await rm(join(folder, path))
  await assert.rejects(open(folder), { code: 'missing-file' })
  assert.deepEqual(await summaryOf(folder), ['damaged', `error missing-file ${path}`])
  const table = await opened(t, folder, { salvage: true })
  assert.deepEqual((await table.rows({ limit: 1 }))[0][0], { lost: 'missing-file' })
  assert.deepEqual((await table.check()).rows, { whole: rowCount - rows[1], partial: 0, lost: rows[1] })
  assert.equal((await table.storedFiles())[0].state, 'missing')
})

test("nothing outside the table's folder is read", async (t) => {
  const folder = await copyOf(t, 'delta-vectors')
  const outside = join(folder, '../outside.parquet')
  await copyFile(join(folder, 'ids.parquet'), outside)
  const original = await readFile(commitOf(folder, 0), 'utf8')
  for (const path of ['../outside.parquet', outside, `file://${outside}`]) {
    await writeFile(commitOf(folder, 0), original.replace('ids.parquet', path))
    await assert.rejects(open(folder, { version: '0' }), {
      code: 'missing-file',
      message: /outside the table's folder/,
    })
  }
  await writeFile(commitOf(folder, 0), original.replace('ids.parquet', `file://${folder}/ids.parquet`))
  assert.equal((await opened(t, folder, { version: '0' })).rowCount, 140_000)
})

test('a damaged log is refused, and salvage gives the last version that can be rebuilt', async (t) => {
  const cases: [string, number, (folder: string) => Promise<void>][] = [
    ['delta-trips', 3, (folder) => truncate(commitOf(folder, 4), 100)],
    ['delta-trips', 2, (folder) => rm(commitOf(folder, 3))],
    ['delta-trips', 4, (folder) => truncate(commitOf(folder, 2).replace('.json', '.checkpoint.parquet'), 900)],
    ['iceberg-deletes', 4, (folder) => edit(join(folder, 'metadata/m6.avro'), (text) => text.slice(0, -20))],
    ['iceberg-deletes', 3, (folder) => truncate(join(folder, 'data/ids.parquet'), 100)],
  ]
  for (const [name, position, damage] of cases) {
    const folder = await copyOf(t, name)
    await damage(folder)
    await assert.rejects(open(folder), { code: 'log-damaged' })
    const table = await opened(t, folder, { salvage: true })
    const { version, rows } = versionsOf(name)[position]
    assert.deepEqual([table.version, table.findings[0].cause], [version, 'log-damaged'])
    assert.deepEqual(sorted(await table.rows()), sorted(rows))
  }
})

test('a manifest that is cut between its blocks is noticed', async (t) => {
  const folder = await copyOf(t, 'iceberg-deletes')
  await edit(join(folder, 'metadata/m6.avro'), (text) => text.slice(0, text.indexOf(text.slice(-16)) + 16))
  await assert.rejects(open(folder), { code: 'log-damaged', message: /m6\.avro .* lists 0 files/ })
})

test('a broken commit that the newest version does not need is a warning', async (t) => {
  const folder = await copyOf(t, 'delta-trips')
  await truncate(commitOf(folder, 1), 100)
  assert.deepEqual(await summaryOf(folder), ['ok', 'warning log-damaged _delta_log/00000000000000000001.json'])
  await writeFile(join(folder, 'stray.parquet'), 'x')
  const table = await opened(t, folder)
  assert.equal((await table.storedFiles()).find(({ path }) => path === 'stray.parquet')?.state, 'unknown')
  assert.deepEqual(await table.advice(), [])
})

test('a damaged deletion vector brings no row back', async (t) => {
  const folder = await copyOf(t, 'iceberg-deletes')
  await flip(join(folder, 'data/lima.puffin'), 40)
  await assert.rejects(open(folder), { code: 'log-damaged', message: /lima\.puffin .* checksum/ })
  const delta = await copyOf(t, 'delta-vectors')
  await rm(join(delta, 'ab'), { recursive: true })
  await assert.rejects(open(delta), { code: 'missing-file', message: /deletion vector/ })
})

test('a damaged page is placed in its file and among the live rows', async (t) => {
  const folder = await copyOf(t, 'delta-vectors')
  const sound = await opened(t, folder)
  const [place] = await sound.locate(50_000, 'id')
  await edit(join(folder, 'ids.parquet'), (text) => text.slice(0, place.end - 6) + 'broken' + text.slice(place.end))
  const [{ file, rowGroup, rows }] = (await diagnose(folder)).findings
  const cells = await (await opened(t, folder, { salvage: true })).rows({ columns: ['id'] })
  const isLost = ([cell]: unknown[]) => typeof cell === 'object'
  assert.deepEqual(
    [file, rowGroup, rows],
    ['ids.parquet', place.rowGroup, [cells.findIndex(isLost), cells.findLastIndex(isLost) + 1]],
  )
})

test('a size, a count or statistics that disagree with a file are reported', async (t) => {
  const changed = async (from: RegExp, to: string) => {
    const folder = await copyOf(t, 'delta-vectors')
    await Promise.all([1, 2].map((version) => rm(commitOf(folder, version))))
    await edit(commitOf(folder, 0), (text) => text.replace(from, to))
    return folder
  }
  const size = await changed(/"size": \d+/, '"size": 1')
  assert.deepEqual(await summaryOf(size), ['ok', 'warning metadata-mismatch ids.parquet'])
  assert.equal((await (await opened(t, size)).rows({ limit: 3 })).length, 3)

  const count = await changed(/140000/, '150000')
  assert.deepEqual(await summaryOf(count), ['ok', 'warning metadata-mismatch ids.parquet'])
  await assert.rejects((await opened(t, count)).rows({ limit: 3 }), { code: 'metadata-mismatch' })
  assert.equal((await opened(t, count, { salvage: true })).rowCount, 140_000)

  const bounds = await changed(/139999/, '500')
  assert.deepEqual(await summaryOf(bounds), ['ok', 'warning wrong-statistics ids.parquet'])
  const table = await opened(t, bounds)
  assert.equal(await table.count({ filter: 'id = 900', prune: false }), 1)
  await table.check()
  assert.equal(await table.count({ filter: 'id = 900' }), 1)
})

test('what is not built is refused by name', async (t) => {
  for (const [from, to, message] of [
    ['"deletionVectors"', '"catalogManaged"', /catalogManaged/],
    ['"minReaderVersion": 3', '"minReaderVersion": 4', /reader version 4/],
    ['\\"integer\\"', '\\"interval\\"', /type "interval"/],
  ] as const) {
    const folder = await copyOf(t, 'delta-vectors')
    await edit(commitOf(folder, 0), (text) => text.replace(from, to))
    await assert.rejects(open(folder, { salvage: true }), { code: 'unsupported', message })
  }
  const folder = await copyOf(t, 'iceberg-deletes')
  await edit(join(folder, 'metadata/m4.avro'), (text) => text.replace('PARQUET', 'PARQUEX'))
  await assert.rejects(open(folder), { code: 'unsupported', message: /oslo-later/ })
})

test('each file is live, removed, later or unreferenced, and advice follows from that', async (t) => {
  const folder = await copyOf(t, 'delta-trips')
  await writeFile(join(folder, 'stray.parquet'), Buffer.alloc(2000))
  const pathsAt = async (version: string) => (await opened(t, folder, { version })).files.map(({ path }) => path)
  const [before, now, after] = await Promise.all(['1', '2', '4'].map(pathsAt))
  const table = await opened(t, folder, { version: '2' })
  const states = new Map((await table.storedFiles()).map(({ path, state }) => [path, state]))
  for (const path of [...before, ...after])
    assert.equal(states.get(path), now.includes(path) ? 'live' : before.includes(path) ? 'removed' : 'later')
  assert.deepEqual(
    [...states].filter(([, state]) => state === 'unreferenced'),
    [['stray.parquet', 'unreferenced']],
  )
  const topicsOf = async (source: string) => (await (await opened(t, source)).advice()).map(({ topic }) => topic)
  assert.deepEqual(await topicsOf(folder), ['unused-files'])
  assert.deepEqual(await topicsOf(lake('delta-vectors')), ['piled-up-deletes'])
})

test("the pages of a Hudi folder's files are checked", async (t) => {
  const folder = await temporaryFolder(t, { 'a.parquet': fixtureBytes(TRIPS), 'b.parquet': fixtureBytes(TRIPS) })
  await mkdir(join(folder, '.hoodie'))
  await writeFile(join(folder, '.hoodie/hoodie.properties'), '')
  await flip(join(folder, 'b.parquet'), 300)
  assert.deepEqual(await summaryOf(folder), [
    'unreadable',
    'error table-format undefined',
    'error page-checksum b.parquet',
  ])
})
