import assert from 'node:assert/strict'
import { dirname } from 'node:path'
import { test } from 'node:test'
import { parse } from 'csv-parse/sync'
import { diagnose } from 'parquet-floorplan'
import { flippedTrips } from '../support/damage.ts'
import { duckdbRows } from '../support/duckdb.ts'
import { ALL_FILES, expected, fixture, type Row, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { bytesOf, opened, openFixture, textOf } from '../support/tables.ts'

const parseCsv = (text: string) =>
  parse(text, { cast: (value, { quoting }) => (value || quoting ? value : null) }) as Row[]

for (const name of ALL_FILES) {
  test(`${name} exports as CSV and as Parquet without loss`, async (t) => {
    const { columns, rows } = expected(dirname(name))
    const table = await openFixture(t, name)
    assert.deepEqual(parseCsv(await textOf(table.export({ format: 'csv', raw: true }))), [columns, ...rows])

    const written = new Blob([await bytesOf(table.export({ format: 'parquet', offset: 1 }))])
    const copy = await opened(t, written)
    assert.deepEqual(copy.columns, table.columns)
    assert.deepEqual(await copy.rows(), rows.slice(1))
    assert.deepEqual((await diagnose(written)).findings, [])
  })
}

for (const name of [TRIPS, 'nested/pyarrow.parquet']) {
  test(`DuckDB reads a filtered Parquet export of ${name} as it reads those rows of the original`, async (t) => {
    const filter = 'id < 7 OR id BETWEEN 190 AND 260'
    const exported = await bytesOf((await openFixture(t, name)).export({ format: 'parquet', filter }))
    assert.deepEqual(await duckdbRows(await temporaryFile(t, exported)), await duckdbRows(fixture(name), filter))
  })
}

test('JSON has numbers bare and nested values as they are', async (t) => {
  const table = await openFixture(t, 'nested/pyarrow.parquet')
  const { columns, rows } = expected('nested')
  const lines = rows.map((row) => `{${row.map((cell, c) => `"${columns[c]}":${cell}`).join()}}`)
  assert.equal(await textOf(table.export({ format: 'jsonl' })), `${lines.join('\n')}\n`)
  assert.deepEqual(JSON.parse(await textOf(table.export({ format: 'json' }))), JSON.parse(`[${lines.join()}]`))
  assert.deepEqual(JSON.parse(await textOf(table.export({ format: 'json', filter: 'id < 0' }))), [])
})

test('an export follows the view', async (t) => {
  const table = await openFixture(t, TRIPS)
  const sort = [{ column: 'fare', descending: true }]
  const query = { filter: 'riders > 1', sort, columns: ['fare', 'id'], offset: 5, limit: 300 }
  assert.deepEqual(parseCsv(await textOf(table.export(query))), [query.columns, ...(await table.rows(query))])
})

test('text that a spreadsheet would run is guarded, and counted', async (t) => {
  const table = await openFixture(t, 'markup/pyarrow.parquet')
  let guarded
  const csv = await textOf(
    table.export({ columns: ['=formula'], onProgress: (progress) => (guarded = progress.guarded) }),
  )
  assert.equal(csv, `'=formula\n'=1+1\n'+cmd\n-2\n'@SUM(A1)\n'-x\nplain\n""\n`)
  assert.equal(guarded, 5)
})

test('an export that meets damage fails, unless asked to salvage', async (t) => {
  const damaged = new Blob([flippedTrips()])
  await assert.rejects(textOf((await opened(t, damaged)).export()), { code: 'page-checksum' })

  const table = await opened(t, damaged, { salvage: true })
  assert.equal(parseCsv(await textOf(table.export())).length, 1 + 990)
  const partial = table.export({ partial: true, columns: ['id', 'code'], offset: 495, limit: 1 })
  assert.equal(await textOf(partial), 'id,code,_lost\n495,,"[""code""]"\n')
})
