import assert from 'node:assert/strict'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { temporaryFolder } from '../support/fixtures.ts'
import { namesOf, opened } from '../support/tables.ts'
import { python } from './python.ts'

test("types that only a writer's metadata names", async (t) => {
  const folder = await temporaryFolder(t)
  await python('write_meanings.py', folder)

  await t.test('are shown as their writer meant them', async (t) => {
    const frame = await opened(t, join(folder, 'pandas.parquet'))
    const columns = ['wait', 'local', 'month', 'level']
    assert.deepEqual(await frame.rows({ columns, filter: "wait = '25:00:00' AND month = '2026-02'" }), [
      ['25:00:00', '2024-03-10 06:00:00Z', '2026-02', 'low'],
    ])
    assert.match(frame.columns[4].type, /^timestamp\[.s, America\/New_York\]$/)
    const places = await opened(t, join(folder, 'geo.parquet'))
    assert.deepEqual(await places.rows({ columns: ['place'], offset: 3, limit: 1 }), [['POINT (3 -3)']])
  })

  for (const writer of ['pandas', 'pandas-index', 'polars', 'geo', 'duckdb']) {
    await t.test(`are the same for pandas, Polars and DuckDB in exports and repairs of ${writer}`, async (t) => {
      const source = join(folder, `${writer}.parquet`)
      const table = await opened(t, source)
      const damaged = await opened(t, new Blob([await readFile(source), 'bytes after the end']), { salvage: true })
      const columns = namesOf(table).filter((name) => name !== 'spare')
      const streams = [
        { stream: table.export({ format: 'parquet', columns }), dropped: ['spare'], least_id: 0 },
        { stream: table.export({ format: 'parquet', filter: 'id >= 31' }), dropped: [], least_id: 31 },
        { stream: damaged.repair(), dropped: [], least_id: 0 },
        { stream: damaged.repair({ columns }), dropped: ['spare'], least_id: 0 },
      ]
      const copies = []
      for (const [index, { stream, ...copy }] of streams.entries()) {
        const path = join(folder, `${writer}-copy-${index}`)
        await writeFile(path, stream)
        copies.push({ path, ...copy })
      }
      await python('same_meanings.py', source, JSON.stringify(copies))
    })
  }
})
