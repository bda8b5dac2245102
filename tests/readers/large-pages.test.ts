import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { diagnose } from 'parquet-floorplan'
import { temporaryFolder } from '../support/fixtures.ts'
import { bytesOf, opened } from '../support/tables.ts'
import { python } from './python.ts'

const ROWS = 1000
const hashOf = (row: number) => createHash('sha256').update(String(row)).digest('hex')
const textOf = (row: number, repeats: number) => (row % 11 === 3 ? null : hashOf(row).repeat(repeats + (row % 5)))
const range = (start: number, count: number) => Array.from({ length: count }, (_, i) => start + i)

test('pages too large to decode whole', async (t) => {
  const folder = await temporaryFolder(t)
  await python('write_large_pages.py', folder)

  for (const name of (await readdir(folder)).filter((name) => name.endsWith('.parquet'))) {
    await t.test(`give the right rows in any order, in ${name}`, async (t) => {
      const table = await opened(t, join(folder, name))
      const rowOf = (row: number) => [String(row), textOf(row, name === 'dictionary.parquet' ? 1280 : 640)]
      for (const offset of [0, 4, 700, 300, 996])
        assert.deepEqual(await table.rows({ offset, limit: 4 }), range(offset, 4).map(rowOf))
      const sort = [{ column: 'id', descending: true }]
      assert.deepEqual(await table.rows({ sort, filter: 'id % 400 = 1' }), [801, 401, 1].map(rowOf))
      assert.deepEqual(await table.rows({ filter: `text LIKE '${hashOf(998)}%'` }), [rowOf(998)])
      const copy = await opened(t, new Blob([await bytesOf(table.export({ format: 'parquet', offset: 900 }))]))
      assert.deepEqual(await copy.rows({ offset: 95 }), range(995, 5).map(rowOf))
      assert.equal((await table.check()).verdict, 'ok')
    })
  }

  await t.test('give the right lists', async (t) => {
    const table = await opened(t, join(folder, 'lists'))
    for (const offset of [0, 850, 17, ROWS - 1]) {
      const items = range(offset * 5000, 5000).map((item) => item % 9973)
      assert.deepEqual(await table.rows({ offset, limit: 1 }), [[JSON.stringify(items)]])
    }
    assert.deepEqual((await table.check()).findings, [])
  })

  await t.test('are read only as far as a window needs', async (t) => {
    const table = await opened(t, join(folder, 'none.parquet'))
    await table.rows({ limit: 10 })
    assert.ok(table.bytesRead < 2e6, `It read ${table.bytesRead} bytes`)
  })

  await t.test('give no row before their checksum holds', async (t) => {
    const bytes = await readFile(join(folder, 'v2-checksums.parquet'))
    bytes.write('damage', Math.floor(bytes.length * 0.9))
    const damaged = new Blob([bytes])
    await assert.rejects((await opened(t, damaged)).rows({ limit: 1 }), { code: 'page-checksum' })
    const salvaged = await opened(t, damaged, { salvage: true })
    assert.deepEqual(await salvaged.rows({ limit: 1 }), [['0', { lost: 'page-checksum' }]])
    assert.deepEqual(
      (await diagnose(damaged)).findings.map(({ cause }) => cause),
      ['page-checksum'],
    )
  })
})
