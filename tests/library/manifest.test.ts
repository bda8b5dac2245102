import assert from 'node:assert/strict'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { quotedString } from '@duckdb/node-api'
import { duckdb } from '../support/duckdb.ts'
import { temporaryFolder } from '../support/fixtures.ts'
import { opened, textOf } from '../support/tables.ts'

/** One file for each query, in a partition of its own. */
async function folderOf(t: TestContext, selects: string[]): Promise<string> {
  const folder = await temporaryFolder(t)
  for (const [part, select] of selects.entries()) {
    await mkdir(join(folder, `part=${part}`))
    await duckdb(`COPY (${select}) TO ${quotedString(join(folder, `part=${part}`, 'data.parquet'))}`)
  }
  return folder
}

const linesOf = (csv: string) => csv.trim().split(/\r?\n/)

test('the pool reads any rows of a folder, in any order, though it starts with one footer', async (t) => {
  const selects = Array.from({ length: 40 }, (_, part) => `SELECT i * 40 + ${part} AS id FROM range(50) t(i)`)
  const table = await opened(t, await folderOf(t, selects))
  const exported = async (options: object) => linesOf(await textOf(table.export({ header: false, ...options })))

  assert.deepEqual(await exported({ filter: 'part = 31 AND id < 100' }), ['31,31', '71,31'])
  assert.deepEqual(await exported({ offset: 999, limit: 2 }), ['1979,19', '20,20'])
  const inOrder = Array.from({ length: 2000 }, (_, id) => `${id},${id % 40}`)
  assert.deepEqual(await exported({ sort: [{ column: 'id' }] }), inOrder)
  assert.equal((await table.profile('id')).max, '1999')
  assert.equal((await table.check()).verdict, 'ok')
})

test('every worker takes a column for text if the bounds of a single file say that it must be', async (t) => {
  // The last file has the schema of the first, so a worker does not get its footer with the manifest.
  const selects = ['SELECT 1::BIGINT AS n', 'SELECT 0.5::DOUBLE AS n', 'SELECT 9007199254740993::BIGINT AS n']
  const widened = await opened(t, await folderOf(t, selects.slice(0, 2)))
  assert.equal(widened.columns[0].type, 'double')

  const table = await opened(t, await folderOf(t, selects))
  assert.equal(table.columns[0].type, 'string')
  const exported = await textOf(table.export({ format: 'jsonl', columns: ['n'], limit: 1 }))
  assert.deepEqual(JSON.parse(exported), { n: '1' })
})
