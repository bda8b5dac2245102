import { fixture, TRIPS } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'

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
  await expect(viewer.fact('In Arrow')).toContainText('Timestamp')
  await expect(viewer.fact('Min')).toHaveText('2024-01-01 00:00:08')
  await expect(viewer.details.getByRole('img')).toHaveAccessibleName(/spans 2\d\.\d% of/)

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
  const scripts: string[] = []
  page.on('request', (request) => scripts.push(request.url()))
  await viewer.open(fixture(TRIPS))
  await expect(viewer.button('Health: Verified')).toBeVisible()
  expect(scripts.join()).not.toContain('/arrow-')

  await viewer.tab('Metadata')
  await expect(page.getByRole('grid', { name: 'Arrow schema' }).getByRole('row').nth(1)).toContainText('idInt64')
  expect(scripts.join()).toContain('/arrow-')
  expect(JSON.parse((await viewer.downloaded('Download as JSON')).bytes.toString())).toMatchObject({ num_rows: 1000 })
  await page.locator('summary', { hasText: 'row_groups' }).click()
  await page.locator('details[open] summary').nth(1).click()
  await viewer.button('num_rows: 250').click()
  await expect(page.getByRole('region', { name: 'Bytes' }).getByRole('status')).toContainText('num_rows 250')
})

test("pandas' metadata is laid out by column", async ({ viewer, page }) => {
  await viewer.open(fixture('pandas/fastparquet.parquet'))
  await viewer.tab('Metadata')
  await expect(page.getByRole('grid', { name: 'pandas' }).getByRole('row', { name: /^city/ })).toContainText(
    'categorical',
  )
})
