import { fixture, TRIPS } from '../support/fixtures.ts'
import { withMetadata } from '../support/values.ts'
import { expect, test } from './support/test.ts'
import { inMemory } from './support/viewer.ts'

test('the schema is a tree that folds and is searched', async ({ viewer, page }) => {
  await viewer.open(fixture('nested/pyarrow.parquet'))
  await viewer.tab('Schema')
  const row = (name: string) => page.getByRole('treegrid').getByRole('row', { name: new RegExp(`^${name} `) })
  await row('user').click()
  await page.keyboard.press('ArrowLeft')
  await expect(row('since')).toBeHidden()
  await page.keyboard.press('ArrowRight')
  await row('since').click()
  await expect(viewer.fact('Physical type')).toHaveText('INT32')
  await expect(viewer.fact('Highest levels')).toHaveText('definition 2, repetition 0')

  await page.getByLabel('Find a column').fill('home.x')
  await expect(page.getByRole('treegrid').locator('.schema-name')).toHaveText(['user', 'home', 'x'])
})

test('the schema follows the selected cell, and shows sizes, bounds and its text', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.cell(0, 1).click()
  await viewer.tab('Schema')
  await expect(viewer.fact('In Arrow')).toHaveText('timestamp[us]')
  await expect(viewer.fact('Min')).toHaveText('2024-01-01 00:00:08')
  await expect(viewer.details.getByRole('img')).toHaveAccessibleName(/within 2024-01-01 00:00:08 to 2024-03/)
  await expect(viewer.details).toContainText(/pickup = '2024-[^']+', reads 1 of 4 row groups/)

  await viewer.button('Share of file').click()
  const shares = (await page.locator('.list-share').allInnerTexts()).map(parseFloat)
  expect(shares).toHaveLength(12)
  expect(shares).toEqual(shares.toSorted((a, b) => b - a))

  await viewer.button('Copy schema').click()
  expect(await viewer.copied(() => page.getByRole('menuitem', { name: 'SQL DDL' }).click())).toMatch(
    /^CREATE TABLE[^]*pickup/,
  )
})

test("the metadata tab decodes Arrow's schema, and opens and downloads the footer", async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.tab('Metadata')
  await expect(page.getByRole('table', { name: 'ARROW:schema' }).getByRole('row').nth(1)).toContainText('idint64')
  expect(JSON.parse((await viewer.downloaded('Download as JSON')).bytes.toString())).toMatchObject({ num_rows: 1000 })
  await page.locator('summary', { hasText: 'row_groups' }).click()
  await page.locator('details[open] summary').nth(1).click()
  await viewer.button('num_rows: 250').click()
  await expect(page.getByRole('region', { name: 'Bytes' }).getByRole('status')).toContainText('num_rows 250')
})

test("pandas' metadata is laid out by column", async ({ viewer, page }) => {
  await viewer.open(fixture('pandas/fastparquet.parquet'))
  await viewer.tab('Metadata')
  await expect(page.getByRole('table', { name: 'pandas' }).getByRole('row', { name: /^city/ })).toContainText(
    'categorical',
  )
})

test('trees and searches are as they were left after a visit to another tab', async ({ viewer, page }) => {
  await viewer.open(fixture('nested/pyarrow.parquet'))
  await viewer.tab('Schema')
  await page.getByLabel('Find a column').fill('user')
  await page
    .getByRole('row', { name: /^home / })
    .locator('.schema-twist')
    .click()
  const names = await page.locator('.schema-name').allInnerTexts()
  await viewer.tab('Metadata')
  await page.locator('summary', { hasText: 'row_groups' }).click()
  await page.locator('details[open] summary').nth(1).click()
  const field = viewer.button(/^total_byte_size/)
  await expect(field).toBeVisible()

  await viewer.tab('Schema')
  await expect(page.getByLabel('Find a column')).toHaveValue('user')
  await expect(page.locator('.schema-name')).toHaveText(names)
  await viewer.tab('Metadata')
  await expect(field).toBeVisible()
})

test("Spark's types and comments, and pandas' zones, are spelled out", async ({ viewer, page, t }) => {
  const field = (name: string, type: unknown, metadata = {}) => ({ name, type, nullable: true, metadata })
  const point = { type: 'struct', fields: [field('x', 'double', { comment: 'Metres east', unit: 'm' })] }
  const fields = [field('stops', { type: 'array', elementType: point, containsNull: true }, { comment: 'In order' })]
  const file = await withMetadata(t, 'SELECT [{x: 1::DOUBLE}] AS stops', {
    'org.apache.spark.sql.parquet.row.metadata': { type: 'struct', fields },
    pandas: { columns: [{ field_name: 'seen', pandas_type: 'datetimetz', metadata: { timezone: 'Europe/Oslo' } }] },
  })
  await viewer.open(inMemory('spark.parquet', file))
  await viewer.tab('Metadata')
  await expect(page.getByRole('table', { name: /spark/ }).getByRole('cell')).toHaveText([
    ...['stops', 'array<struct<x:double>>', /true|false/, 'In order', ''],
    ...['stops.list.element.x', 'double', 'true', 'Metres east', 'unit: m'],
  ])
  await expect(page.getByRole('cell', { name: 'timezone: Europe/Oslo' })).toBeVisible()
  await viewer.tab('Schema')
  await expect(viewer.fact('comment')).toHaveText('Metres east')
})

test("no bound is cut by the list's edge without an ellipsis", async ({ viewer, page }) => {
  await viewer.open(fixture('trips/brotli-fallback.parquet'))
  await viewer.tab('Schema')
  const list = page.getByRole('treegrid')
  for (const width of [1280, 1100, 400]) {
    await page.setViewportSize({ width, height: 720 })
    const cutCells = () =>
      list.evaluate((element) => {
        const edge = element.getBoundingClientRect().left + element.clientWidth
        const boxes = [...element.querySelectorAll('[role=gridcell]')].map((cell) => cell.getBoundingClientRect())
        return boxes.filter(({ left, right }) => left < edge - 16 && right > edge + 1).length
      })
    await expect.poll(cutCells).toBe(0)
    if (width !== 1280) continue
    await expect(list.getByRole('columnheader', { name: 'Max' })).toBeInViewport({ ratio: 1 })
    await expect(list.getByRole('row', { name: /^code / })).toContainText('fell back')
  }
})
