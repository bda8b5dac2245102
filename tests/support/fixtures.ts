import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { mkdir, mkdtemp, open, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { TestContext } from 'node:test'
import type { Keys } from 'parquet-floorplan'

export type Row = (string | null)[]

export const ROOT = join(import.meta.dirname, '../..')

export const fixture = (name: string) => join(ROOT, 'tests/fixtures', name)
export const fixtureBytes = (name: string) => readFileSync(fixture(name))
export const fixtureJson = <T>(name: string) => JSON.parse(readFileSync(fixture(name), 'utf8')) as T

/** The table that the files in a fixture folder hold. */
export const expected = (folder: string) => fixtureJson<{ columns: string[]; rows: Row[] }>(`${folder}/rows.json`)

export function keysOf(name: string): Keys | undefined {
  const keys = name.replace(/parquet$/, 'keys.json')
  return existsSync(fixture(keys)) ? fixtureJson<Keys>(keys) : undefined
}

export const filesIn = (...folders: string[]) =>
  folders.flatMap((folder) =>
    readdirSync(fixture(folder))
      .filter((name) => name.endsWith('.parquet'))
      .map((name) => `${folder}/${name}`),
  )

export const ALL_FILES = filesIn(
  ...['trips', 'types', 'int96', 'nested', 'no-maps', 'pandas', 'pictures', 'markup', 'empty', 'encrypted'],
)

/** Has four row groups, a page index, checksums and Bloom filters. */
export const TRIPS = 'trips/indexed.parquet'

/** A folder that holds `files`, and is deleted after the test. */
export async function temporaryFolder(t: TestContext, files: Record<string, Uint8Array | string> = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'floorplan-test-'))
  t.after(() => rm(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true })
    await writeFile(join(folder, name), content)
  }
  return folder
}

export async function temporaryFile(t: TestContext, content: Uint8Array | string, name = 'data.parquet') {
  return join(await temporaryFolder(t, { [name]: content }), name)
}

/** Writes the table of `sparse`, whose second row group and footer lie past 5 GiB. */
export async function writeSparse(path: string): Promise<void> {
  const [head, tail] = [fixtureBytes('sparse/head.bin'), fixtureBytes('sparse/tail.bin')]
  const file = await open(path, 'w')
  await file.write(head)
  await file.write(tail, 0, tail.length, head.length + fixtureJson<{ gap: number }>('sparse/gap.json').gap)
  await file.close()
}
