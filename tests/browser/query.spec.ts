import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { open } from 'parquet-floorplan'
import { expected, fixture, ROOT, TRIPS } from '../support/fixtures.ts'
import { sample } from './support/site.ts'
import { expect, test } from './support/test.ts'

const { columns, rows } = expected('trips')
const [ID, CITY, RIDERS] = ['id', 'city', 'riders'].map((name) => columns.indexOf(name))
const inBerlin = rows.filter((row) => row[CITY] === 'Berlin')

test.beforeEach(({ viewer }) => viewer.open(fixture(TRIPS)))

test('a filter shows its rows, their numbers and what it skipped', async ({ viewer, page }) => {
  await viewer.enter('Filter', 'id BETWEEN 300 AND 309')
  await viewer.expectRows(rows.slice(300, 310))
  await expect(viewer.grid.getByRole('rowheader', { name: '301' })).toBeVisible()
  await expect(viewer.pager).toContainText('Rows 1–10 of 10')
  await expect(viewer.pager).toContainText('Read 1 of 4 row groups')
  await viewer.button('See what was skipped').click()
  await expect(viewer.fact('By statistics')).toHaveText('750 rows')

  await viewer.tab('Data')
  await viewer.enter('Filter', 'id < 0')
  await expect(page.getByText('No row matches.')).toBeVisible()
  await viewer.button('Show all rows').click()
  await viewer.expectRows(rows.slice(0, 100))
})

test('the filter completes names and marks a mistake', async ({ viewer, page }) => {
  const filter = page.getByRole('combobox', { name: 'Filter' })
  await filter.pressSequentially('id > 5 and ri')
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText(['riders'])
  await filter.press('Tab')
  await expect(filter).toHaveValue('id > 5 and riders ')
  await filter.fill("city = 'ri")
  await expect(page.getByRole('listbox')).toBeHidden()

  await viewer.enter('Filter', 'id > 5 AND town = 1')
  await expect(page.getByRole('alert').locator('mark')).toHaveText('town')
  await viewer.expectRows(rows.slice(0, 100))
})

test('menus write the filter, and keep the meaning of the one before', async ({ viewer, page }) => {
  await viewer.enter('Filter', 'id < 3 OR id > 900')
  await expect(viewer.pager).toContainText('of 102')
  await viewer.chooseFromMenu(viewer.cell(1, CITY), 'Filter: = Berlin')
  await expect(page.getByLabel('Filter', { exact: true })).toHaveValue("(id < 3 OR id > 900) AND city = 'Berlin'")
  await viewer.chooseFromMenu(viewer.header('riders'), 'Filter: is null')
  await viewer.expectRows(
    inBerlin.filter((row) => row[RIDERS] === null && (Number(row[ID]) < 3 || Number(row[ID]) > 900)),
  )
})

test('a search highlights its matches, in all columns or in one', async ({ viewer, page }) => {
  await page.getByLabel('Search', { exact: true }).fill('KRAKÓ')
  await viewer.expectRows(rows.filter((row) => row.some((cell) => cell?.includes('Krakó'))).slice(0, 100))
  await expect(viewer.cell(0, CITY).locator('mark')).toHaveText('Krakó')
  await viewer.chooseFromMenu(viewer.header('code'), 'Search only this column')
  await expect(page.getByText('No row matches.')).toBeVisible()
})

test('sorts by several columns', async ({ viewer }) => {
  await viewer.header('riders').getByText('riders').click()
  await viewer.chooseFromMenu(viewer.header('id'), 'Then sort descending')
  await expect(viewer.header('riders')).toHaveAttribute('aria-sort', 'ascending')
  const sorted = rows.toSorted(
    (a, b) => Number(a[RIDERS] ?? 99) - Number(b[RIDERS] ?? 99) || Number(b[ID]) - Number(a[ID]),
  )
  await viewer.expectRows(sorted.slice(0, 100))
  await viewer.button('Last page').click()
  await viewer.expectRows(sorted.slice(900))
})

test("a click on a header's histogram keeps that bar's rows", async ({ viewer }) => {
  const bar = viewer.header('id').locator('.bin').first()
  const count = Number(/(\d+) rows/.exec((await bar.getAttribute('title')) ?? '')?.[1])
  await bar.click()
  await viewer.expectRows(rows.slice(0, count))
})

test('a profile counts the whole column, and its values filter', async ({ viewer }) => {
  await viewer.chooseFromMenu(viewer.header('city'), 'Profile')
  const cities = rows.flatMap((row) => row[CITY] ?? [])
  await expect(viewer.fact('Values')).toHaveText(String(cities.length))
  await expect(viewer.fact('Distinct')).toHaveText(String(new Set(cities).size))
  await viewer.details.getByRole('button', { name: `Berlin ${inBerlin.length}` }).click()
  await expect(viewer.fact('Values')).toHaveText(String(inBerlin.length))
})

test('exports the view in each format', async ({ viewer }) => {
  await viewer.enter('Filter', "city = 'Berlin'")
  await expect(viewer.pager).toContainText(`of ${inBerlin.length}`)
  const exported = async (format: string) => {
    await viewer.button('Export').click()
    await viewer.button(format).click()
    return viewer.downloaded('Download')
  }
  const ids = inBerlin.map((row) => Number(row[ID]))

  const csv = await exported('CSV')
  expect(csv.name).toBe('indexed-export.csv')
  expect(csv.bytes.toString()).toContain(`${columns.join()}\n1,2024-01-01 02:00:26,`)
  expect(JSON.parse((await exported('JSON')).bytes.toString())).toMatchObject(ids.map((id) => ({ id })))
  expect((await exported('JSON Lines')).bytes.toString().trimEnd().split('\n')).toHaveLength(ids.length)
  const table = await open(new Blob([new Uint8Array((await exported('Parquet')).bytes)]))
  expect(await table.rows()).toEqual(inBerlin)
  table.close()
})

test('exports a selection, and copies the view as SQL', async ({ viewer }) => {
  await viewer.enter('Filter', 'id >= 10')
  await expect(viewer.cell(0, 0)).toHaveText('10')
  await viewer.cell(1, 0).click()
  await viewer.cell(2, 0).click({ modifiers: ['Shift'] })
  await viewer.button('Export').click()
  expect((await viewer.downloaded('Download')).bytes.toString()).toBe('id\n11\n12\n')

  await viewer.button('Export').click()
  await viewer.button('Whole view').click()
  expect(await viewer.copied(() => viewer.button('Copy as DuckDB SQL').click())).toMatch(
    /indexed\.parquet[^]*WHERE[^]*10/,
  )
})

test("the manual's filter finds rows in the sample", async ({ viewer }) => {
  const [, filter] = /```sql\n(.*)/.exec(await readFile(join(ROOT, 'docs/use.md'), 'utf8')) ?? []
  await viewer.open(sample('trips'))
  await expect(viewer.fact('Rows')).toHaveText('6,000')
  await viewer.enter('Filter', filter)
  await expect(viewer.cell(0, 1)).toContainText('2024-06-15')
  await expect(viewer.cell(0, 3)).toContainText('Gate')
})
