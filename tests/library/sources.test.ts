import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { openAsBlob } from 'node:fs'
import { readdir, readFile, rename, rm, symlink, truncate, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { open, type Source } from 'parquet-floorplan'
import { writeLarge } from '../support/duckdb.ts'
import { expected, fixture, fixtureBytes, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { runScript } from '../support/process.ts'
import { opened } from '../support/tables.ts'

const bytes = fixtureBytes(TRIPS)

test('every kind of source gives the same rows', async (t) => {
  const path = await temporaryFile(t, bytes, '_odd name #1 100%.bin')
  const file = new File([bytes], '_trips')
  for (const source of [path, pathToFileURL(path), pathToFileURL(path).href, new Blob([bytes]), file, [file]]) {
    assert.deepEqual(await (await opened(t, source)).rows(), expected('trips').rows)
  }
})

test('what cannot be read says why', async (t) => {
  const folder = await temporaryFolder(t, { 'looped/a.parquet': bytes, 'dangling/a.parquet': bytes })
  execFileSync('mkfifo', [join(folder, 'pipe')])
  await symlink('.', join(folder, 'looped/again'))
  await symlink('nowhere', join(folder, 'dangling/b.parquet'))
  const refusals: [unknown, RegExp][] = [
    [join(folder, 'absent.parquet'), /absent\.parquet: no such file or directory/],
    [join(folder, 'pipe'), /pipe, socket or device/],
    [join(folder, 'looped'), /again: it links to a folder that holds it/],
    [join(folder, 'dangling'), /b\.parquet: no such file or directory/],
    ['ftp://127.0.0.1/a.parquet', /ftp:\/\/ URLs cannot be read/],
    ['http://', /not a valid URL/],
    [await openAsBlob(fixture(TRIPS)), /Pass the file's path/],
    [bytes, /new Blob/],
    [undefined, /A source is/],
  ]
  for (const [source, message] of refusals) await assert.rejects(open(source as Source), { code: 'io', message })
})

const changes: Record<string, (path: string) => Promise<void>> = {
  touched: (path) => utimes(path, 1, 1),
  cut: (path) => truncate(path, 1000),
  deleted: (path) => rm(path),
  replaced: (path) => writeFile(`${path}.new`, bytes).then(() => rename(`${path}.new`, path)),
}

for (const [how, change] of Object.entries(changes)) {
  test(`a file that is ${how} after opening gives no rows`, async (t) => {
    const path = await writeLarge(t, 100_000)
    const table = await opened(t, path, { salvage: true })
    await change(path)
    await assert.rejects(table.rows({ offset: 50_000, limit: 1 }), { code: 'io', message: /large\.parquet/ })
  })
}

test('a large wrapped file is unpacked without leaving a temporary file', async (t) => {
  const wrapped = await temporaryFile(t, gzipSync(await readFile(await writeLarge(t, 400_000)), { level: 1 }))
  const TMPDIR = await temporaryFolder(t)
  const script = `
    import { open } from 'parquet-floorplan'
    const table = await open(${JSON.stringify(wrapped)})
    console.log(...(await table.rows({ offset: 399_999, columns: ['id'] }))[0])
    process.exit()`
  assert.equal(await runScript(script, [], { env: { ...process.env, TMPDIR } }), '399999\n')
  assert.deepEqual(await readdir(TMPDIR), [])
})
