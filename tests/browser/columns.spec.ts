import { writeFile } from 'node:fs/promises'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { expected, fixture, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { CORS } from './support/site.ts'
import { expect, test } from './support/test.ts'
import { inMemory, type Viewer } from './support/viewer.ts'

const namesIn = (viewer: Viewer) => viewer.grid.getByRole('columnheader').locator('.column-name')

test('a struct unfolds into columns that sort, filter, profile and export', async ({ viewer, page, t }) => {
  const select = `SELECT {n: i, home: {city: ['Oslo', 'Bern'][i % 2 + 1]}} AS s, -i AS "s.n" FROM range(4) t(i)`
  await viewer.open(inMemory('struct.parquet', await writtenByDuckdb(t, select)))
  await viewer.chooseFromMenu(viewer.header('s'), 'Unfold its fields')
  await viewer.chooseFromMenu(viewer.header('s.home'), 'Unfold its fields')
  await expect(namesIn(viewer)).toHaveText(['s.n', 's.home.city', 's.n'])
  await viewer.chooseFromMenu(viewer.header('s.n').first(), 'Sort descending')
  await viewer.chooseFromMenu(viewer.cell(0, 1), 'Filter: = Bern')
  await viewer.expectRows([
    ['3', 'Bern', '-3'],
    ['1', 'Bern', '-1'],
  ])
  await viewer.chooseFromMenu(viewer.header('s.home.city'), 'Profile')
  await expect(viewer.fact('Values')).toHaveText('2')
  await viewer.button('Export').click()
  expect((await viewer.downloaded('Download')).bytes.toString()).toBe('s.n,s.home.city,s.n\n3,Bern,-3\n1,Bern,-1\n')

  await viewer.cell(0, 1).click()
  await viewer.tab('Layout')
  await expect(page.getByRole('navigation', { name: 'Selection' })).toContainText('s.home.city')
  await viewer.tab('Data')
  await viewer.chooseFromMenu(viewer.header('s.n').first(), 'Fold into s')
  await expect(namesIn(viewer)).toHaveText(['s', 's.n'])
  await expect(viewer.button('Sorted by s.n, descending')).toBeVisible()
})

test('columns are moved by menu, key and drag, and a range follows their order', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.chooseFromMenu(viewer.header('id'), 'Move right')
  await viewer.header('code').getByText('code').dragTo(viewer.header('pickup'))
  await viewer.cell(1, 0).click()
  await page.keyboard.press('>')
  await expect(namesIn(viewer)).toContainText(['pickup', 'code', 'id', 'day', 'city'])
  await page.keyboard.press('Shift+ArrowRight')
  expect(await viewer.copied(() => page.keyboard.press('Control+c'))).toBe(`${expected('trips').rows[1][4]}\t1`)
})

test('a pinned column stays while the others scroll, and covers no cursor', async ({ viewer, page }) => {
  await page.setViewportSize({ width: 500, height: 700 })
  await viewer.open(fixture(TRIPS))
  await viewer.chooseFromMenu(viewer.header('id'), 'Pin column')
  await viewer.cell(0, 0).click()
  await page.keyboard.press('End')
  await expect(viewer.header('note')).toBeInViewport()
  await expect(viewer.header('id')).toBeInViewport({ ratio: 1 })
  for (let step = 0; step < 8; step++) await page.keyboard.press('ArrowLeft')
  const [pinned, cursor] = await Promise.all([
    viewer.header('id').boundingBox(),
    page.locator('#active-cell').boundingBox(),
  ])
  expect(cursor!.x).toBeCloseTo(pinned!.x + pinned!.width, 0)
})

test("a folder shows each row's file", async ({ viewer, page }) => {
  await viewer.openFolder(fixture('hive/trips'))
  await viewer.button('Columns').click()
  await page.getByLabel("Show each row's file").check()
  await page.keyboard.press('Escape')
  await expect(viewer.grid.getByRole('rowheader').nth(21)).toHaveText('month=2/depot=Oslo/part-10 21')
  await viewer.cell(20, 0).dblclick()
  await viewer.button('Row').click()
  await expect(viewer.details).toContainText('month=2/depot=Oslo/part-10.parquet')
})

test('the view keeps to its columns when the file gains one, through a reload and a link', async ({
  viewer,
  page,
  t,
}) => {
  const columns = 'i AS a, i * 10 AS b, i * 100 AS c FROM range(2) t(i)'
  let file = await writtenByDuckdb(t, `SELECT ${columns}`)
  const { url } = await host(t, (exchange) => sendRange(exchange, file, { headers: CORS }))
  await viewer.enter('Address of a Parquet file', url.href)
  await viewer.chooseFromMenu(viewer.header('a'), 'Sort descending')
  await viewer.chooseFromMenu(viewer.header('b'), 'Hide column')
  await viewer.chooseFromMenu(viewer.header('c'), 'Pin column')
  file = await writtenByDuckdb(t, `SELECT -i AS first, ${columns}`)
  await viewer.button('Reload the file').click()
  await viewer.expectRows([
    ['100', '-1', '1'],
    ['0', '0', '0'],
  ])

  await expect(page).toHaveURL(/sort=1d/)
  file = await writtenByDuckdb(t, `SELECT 7 AS newer, -i AS first, ${columns}`)
  await page.reload()
  await viewer.expectRows([
    ['100', '7', '-1', '1'],
    ['0', '7', '0', '0'],
  ])
})

test('a sort by a column that is gone is dropped', async ({ viewer, page, t }) => {
  const path = await temporaryFile(t, await writtenByDuckdb(t, 'SELECT i AS a FROM range(2) t(i)'))
  await viewer.open(path)
  await viewer.chooseFromMenu(viewer.header('a'), 'Sort descending')
  await writeFile(path, await writtenByDuckdb(t, 'SELECT i AS other FROM range(2) t(i)'))
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    viewer.button('Reload the file').first().click(),
  ])
  await chooser.setFiles(path)
  await expect(namesIn(viewer)).toHaveText(['other'])
  await viewer.expectRows([['0'], ['1']])
})

test('a link that gives only positions opens the same view', async ({ viewer, page }) => {
  await page.goto(`${page.url()}#sample=trips&page=2&size=25&search=1&in=0&sort=0d&hide=1.2`)
  await expect(viewer.pager).toContainText('Rows 26–50 of 6,000')
  await expect(viewer.cell(0, 0)).toHaveText('105975')
  await expect(viewer.header('started')).toHaveCount(0)
  await expect(viewer.grid.getByRole('columnheader').first()).toHaveAttribute('aria-sort', 'descending')
})

test('a sort is shown on a hidden column, and its mark leaves the name whole', async ({ viewer }) => {
  await viewer.open(fixture(TRIPS))
  const name = viewer.header('riders').locator('.column-name')
  const widthBefore = (await name.boundingBox())!.width
  await name.click()
  await viewer.chooseFromMenu(viewer.header('id'), 'Then sort descending')
  expect((await name.boundingBox())!.width).toBe(widthBefore)
  expect(await name.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
  await viewer.chooseFromMenu(viewer.header('riders'), 'Hide column')
  await viewer.button('Sorted by riders, ascending').click()
  await expect(viewer.cell(0, 0)).toHaveText('999')
})
