import { duckdb, duckdbRows, writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'
import { inMemory } from './support/viewer.ts'

test('a rewrite predicts its size, follows its settings, and has the same rows', async ({ viewer, page, t }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.button('Export').click()
  await viewer.button('Rewrite the whole table…').click()
  const prediction = page.getByRole('dialog').getByRole('status')
  await page.getByLabel('Level').fill('99')
  await expect(prediction).toContainText('Expected a level from 1 to 22')

  await page.getByLabel('Codec').selectOption('gzip')
  await page.getByLabel('Add a column to sort by').selectOption('id')
  await page.getByLabel('Descending').check()
  await page.getByLabel('Add a Bloom filter').selectOption('city')
  await expect(prediction).toContainText(/smaller, in 1 row group/)
  await expect(page.getByRole('grid', { name: 'Predicted sizes' })).toContainText('DELTA_BINARY_PACKED')

  const { name, bytes } = await viewer.downloaded('Rewrite and download')
  expect(name).toBe('indexed-rewritten.parquet')
  const path = await temporaryFile(t, bytes)
  expect(await duckdbRows(path)).toEqual((await duckdbRows(fixture(TRIPS))).reverse())
  const filtered = `SELECT compression, path_in_schema FROM parquet_metadata('${path}') WHERE bloom_filter_offset > 0`
  expect(await duckdb(filtered)).toEqual([['GZIP', 'city']])
})

test('advice gives its measured saving, and sets up the rewrite that follows it', async ({ viewer, page, t }) => {
  const shuffled =
    "SELECT DATE '2024-01-01' + (hash(i) % 900)::INT AS day, hash(i, 1) % 99991 AS n FROM range(200000) t(i)"
  const bytes = await writtenByDuckdb(t, shuffled, 'COMPRESSION uncompressed, ROW_GROUP_SIZE 30000')
  await viewer.open(inMemory('days.parquet', bytes))
  await viewer.tab('Layout')
  const advice = (title: string) => page.locator('.advice').filter({ hasText: title })
  await expect(advice('not compressed')).toContainText(/Rewritten, the table takes [\d.]+ kB, \d+% smaller/)
  await expect(advice('ranges overlap')).toContainText(/Sorted by day, the table takes/)

  await viewer.button('Sort and rewrite…').click()
  await expect(viewer.button('Remove day')).toBeVisible()
  const path = await temporaryFile(t, (await viewer.downloaded('Rewrite and download')).bytes)
  expect(await duckdb(`SELECT day::VARCHAR FROM '${path}' LIMIT 1 OFFSET 199999`)).toEqual([['2026-06-18']])
})
