import type { TestContext } from 'node:test'
import { open, type OpenOptions, type Source, type Table } from 'parquet-floorplan'
import { fixture, keysOf } from './fixtures.ts'

/** A table that is closed after the test. */
export async function opened(t: TestContext, source: Source, options?: OpenOptions): Promise<Table> {
  const table = await open(source, options)
  t.after(() => table.close())
  return table
}

export const openFixture = (t: TestContext, name: string) => opened(t, fixture(name), { keys: keysOf(name) })

export const namesOf = (table: Table) => table.columns.map(({ name }) => name)
export const bytesOf = async (stream: ReadableStream) => Buffer.from(await new Response(stream).arrayBuffer())
export const textOf = (stream: ReadableStream) => new Response(stream).text()
