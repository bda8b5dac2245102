import { cp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { TestContext } from 'node:test'
import { fixture, fixtureJson, type Row, temporaryFolder } from './fixtures.ts'

export const lake = (name: string) => fixture(`lakes/${name}`)

/** Each version's columns, with their types, and its cells. */
export const versionsOf = (name: string) =>
  fixtureJson<{ version: string; columns: Record<string, string>; rows: Row[] }[]>(`lakes/${name}.json`)

export const sorted = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).sort()

/** A copy of a table that a test may change. */
export async function copyOf(t: TestContext, name: string): Promise<string> {
  const folder = join(await temporaryFolder(t), name)
  await cp(lake(name), folder, { recursive: true })
  return folder
}

export const commitOf = (folder: string, version: number) =>
  join(folder, '_delta_log', `${String(version).padStart(20, '0')}.json`)

export const edit = async (path: string, change: (text: string) => string) =>
  writeFile(path, change(await readFile(path, 'latin1')), 'latin1')
