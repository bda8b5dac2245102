import type { Page } from '@playwright/test'
import { expected, fixture, TRIPS } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'

const { columns, rows } = expected('trips')
const [ID, DAY, CITY, RIDERS] = ['id', 'day', 'city', 'riders'].map((name) => columns.indexOf(name))
const cities = [...new Set(rows.flatMap((row) => row[CITY] ?? []))].sort()
const BY_CITY = 'SELECT city, count(*) AS trips FROM data WHERE city IS NOT NULL GROUP BY 1 ORDER BY 1'
const tripsByCity = cities.map((city) => [city, String(rows.filter((row) => row[CITY] === city).length)])

const editorOf = (page: Page) => page.getByRole('textbox', { name: 'SQL query' })

/** As a user does. `fill` selects and types in one task, before the editor has heard of the selection. */
async function typeOver(page: Page, sql: string): Promise<void> {
  await editorOf(page).press('Control+a')
  await page.keyboard.insertText(sql)
}

async function ask(page: Page, sql: string): Promise<void> {
  await typeOver(page, sql)
  await editorOf(page).press('Control+Enter')
}

test.beforeEach(async ({ viewer }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.tab('Query')
})

test('a query is completed, run and remembered, and leaves Data as it was', async ({ viewer, page }) => {
  await viewer.tab('Data')
  await viewer.enter('Filter', 'id % 400 = 1')
  await viewer.tab('Query')
  const editor = editorOf(page)
  await editor.press('Control+a')
  await editor.pressSequentially('SELECT id + 1 AS next, rid')
  await page.getByRole('option', { name: /^riders/ }).click()
  await editor.pressSequentially(' LIMIT 3')
  await editor.press('Control+Enter')
  const first = rows.slice(0, 3).map((row) => [String(Number(row[ID]) + 1), row[RIDERS]])
  await viewer.expectRows(first)
  await expect(page.locator('.query-status')).toHaveText(/^3 rows in [\d.]+ m?s, [\d.]+ k?B read$/)

  await ask(page, BY_CITY)
  await viewer.expectRows(tripsByCity)
  await viewer.tab('Data')
  await viewer.expectColumn(ID, ['1', '401', '801'])
  await viewer.tab('Query')
  await viewer.expectRows(tripsByCity)
  await viewer.button('Queries').click()
  await page.getByRole('menuitem', { name: /AS next/ }).click()
  await viewer.expectRows(first)
})

test('a mistake is marked in place, and a join is offered for DuckDB', async ({ viewer, page }) => {
  await typeOver(page, 'SELECT ctiy FROM data')
  await expect(page.locator('.cm-lintRange-error')).toHaveText('ctiy')
  await viewer.button(/^Run/).click()
  await expect(page.getByRole('alert')).toContainText('Did you mean city?')

  const join = 'SELECT * FROM data a JOIN data b USING (id)'
  await ask(page, join)
  await expect(page.getByRole('alert')).toContainText('A join')
  const copied = await viewer.copied(() => viewer.button('Copy the query for DuckDB').click())
  expect(copied).toContain("VIEW data AS\nSELECT *\nFROM read_parquet('indexed.parquet'")
  expect(copied.endsWith(join)).toBe(true)
})

test('Summarise starts from the filter and shows its SQL, and a group leads to its rows', async ({ viewer, page }) => {
  await viewer.tab('Data')
  await viewer.enter('Filter', 'riders = 2')
  await viewer.chooseFromMenu(viewer.header('pickup'), 'Summarise')
  const dialog = page.getByRole('dialog', { name: 'Summarise' })
  await dialog.getByLabel('Unit of time').selectOption('month')
  await dialog.getByRole('button', { name: 'Add a measure' }).click()
  await dialog.getByRole('combobox', { name: 'Measure', exact: true }).last().selectOption('max')
  await dialog.getByRole('button', { name: 'Run' }).click()
  await expect(editorOf(page)).toContainText("date_trunc('month', pickup)")

  const inMonth = (month: string) => rows.filter((row) => row[RIDERS] === '2' && row[DAY]?.startsWith(month))
  const months = ['2024-01', '2024-02', '2024-03']
  await viewer.expectRows(
    months.map((month) => [`${month}-01`, String(inMonth(month).length), inMonth(month).at(-1)![ID]]),
  )
  await viewer.cell(1, 1).click()
  await viewer.button("Show this group's rows").click()
  await expect(page.getByRole('tab', { name: 'Data', exact: true })).toHaveAttribute('aria-selected', 'true')
  await viewer.expectRows(inMonth('2024-02'))
})

test('a result is drawn, tells its values, and downloads as SVG and PNG', async ({ viewer, page }) => {
  await ask(page, BY_CITY)
  await viewer.button('Chart').click()
  const chart = page.getByRole('img', { name: 'trips by city' })
  const bars = chart.locator('[aria-label=bar] rect')
  await expect(bars).toHaveCount(cities.length)
  await bars.first().hover()
  await expect(chart.locator('[aria-label=tip]')).toContainText(`trips: ${tripsByCity[0][1]}`)

  const svg = await viewer.downloaded('SVG')
  expect(svg.name).toBe('indexed-query-chart.svg')
  expect(svg.bytes.toString()).toMatch(new RegExp(`^<svg.*xmlns=.*>${cities[0]}<`, 's'))
  expect((await viewer.downloaded('PNG')).bytes.subarray(1, 4).toString()).toBe('PNG')
  await viewer.button('Points').click()
  await expect(chart.locator('[aria-label=dot] circle')).toHaveCount(cities.length)
})

test('a result has details and is exported', async ({ viewer, page }) => {
  await ask(page, BY_CITY)
  await viewer.cell(0, 0).dblclick()
  await expect(viewer.details).toContainText(cities[0])
  await viewer.button('Export').click()
  const { name, bytes } = await viewer.downloaded('Download')
  expect(name).toBe('indexed-query-export.csv')
  expect(bytes.toString()).toBe([['city', 'trips'], ...tripsByCity].map((row) => `${row.join()}\n`).join(''))
})

test('a link holds the query', async ({ viewer, page }) => {
  const sql = 'SELECT 6 * 7 AS answer LIMIT 1'
  await page.goto(
    `${page.url().split('#')[0]}#${new URLSearchParams({ sample: 'trips', tab: 'Query', sql }).toString()}`,
  )
  await viewer.expectRows([['42']])
  await ask(page, 'SELECT 1 LIMIT 1')
  await expect(page).toHaveURL(/sql=SELECT\+1\+LIMIT\+1/)
})
