import { expected, fixture, TRIPS } from '../support/fixtures.ts'
import { sample } from './support/site.ts'
import { expect, test } from './support/test.ts'

test('shows the integer behind a timestamp, and the whole row', async ({ viewer }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.cell(1, 1).dblclick()
  await expect(viewer.fact('Stored as')).toContainText(String(Date.parse('2024-01-01T02:00:26Z')))
  await viewer.button('Row').click()
  await expect(viewer.details.getByRole('listitem')).toContainText(['id 1', 'pickup 2024-01-01 02:00:26'])
  expect(JSON.parse(await viewer.copied(() => viewer.button('Copy as JSON').click()))).toMatchObject({
    id: 1,
    city: 'Berlin',
  })
})

test('shows a nested value as a tree that folds, and copies it whole', async ({ viewer }) => {
  await viewer.open(fixture('nested/pyarrow.parquet'))
  await viewer.cell(1, 3).dblclick()
  await expect(viewer.details.getByText('x: -1.25')).toBeVisible()
  await viewer.details.getByText('home: 2 fields').click()
  await expect(viewer.details.getByText('x: -1.25')).toBeHidden()
  expect(await viewer.copied(() => viewer.button('Copy').click())).toBe(expected('nested').rows[1][3])
})

test('shows pictures of each format, bare and in structs', async ({ viewer }) => {
  await viewer.open(fixture('pictures/pyarrow.parquet'))
  await viewer.button('Details').click()
  for (const row of [0, 1, 2, 3]) {
    for (const column of [1, 2]) {
      await viewer.cell(row, column).click()
      await expect(viewer.details.getByRole('heading').first()).toHaveText(`Row ${row + 1}`)
      await expect(viewer.details.getByRole('img')).toHaveJSProperty('naturalWidth', 24)
    }
  }
})

test("shows a picture's cell as text, and gives its bytes as hex or as a download", async ({ viewer }) => {
  await viewer.open(sample('catalog'))
  await viewer.cell(0, 1).getByRole('img').click()
  await viewer.button('Text').click()
  await expect(viewer.details).toContainText('"path":"triangle-slate.png"}')
  await viewer.button('Hex').click()
  await expect(viewer.details).toContainText('0000 89 50 4e 47')
  const { name, bytes } = await viewer.downloaded('Download photo-1.png')
  expect([name, bytes.subarray(-8, -4).toString()]).toEqual(['photo-1.png', 'IEND'])
})

test('a profile stays when the page is turned, and the cursor keeps its column', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.chooseFromMenu(viewer.header('fare'), 'Profile')
  await viewer.button('Next page').click()
  await expect(viewer.pager).toContainText('Rows 101–200')
  await expect(viewer.details.locator('.section-title')).toHaveText('fare')

  await viewer.cell(3, 4).click()
  await page.keyboard.press(']')
  await expect(viewer.grid.getByRole('gridcell', { selected: true })).toHaveText(expected('trips').rows[200][4]!)
})

test('the Row view steps from row to row, and over the end of a page', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.cell(98, 0).dblclick()
  await viewer.button('Row').click()
  const heading = viewer.details.getByRole('heading').first()
  await viewer.button('Next row').click()
  await expect(heading).toHaveText('Row 100')
  await page.keyboard.press('Enter')
  await expect(viewer.details.getByRole('listitem').first()).toHaveText('id 100')
  await page.keyboard.press('k')
  await expect(heading).toHaveText('Row 100')
})

test('the details are resized by dragging and by keys, beside the rows or below them', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.button('Details').click()
  const splitter = page.getByRole('separator', { name: 'Size of the details' })
  const box = async () => (await viewer.details.boundingBox())!
  await splitter.hover()
  await page.mouse.down()
  await page.mouse.move(900, 400)
  await page.mouse.up()
  expect(Math.abs((await box()).x - 900)).toBeLessThan(8)

  await page.setViewportSize({ width: 400, height: 800 })
  await expect(splitter).toHaveAttribute('aria-orientation', 'horizontal')
  const before = await box()
  await splitter.press('ArrowUp')
  expect([(await box()).height > before.height + 10, before.width]).toEqual([true, 400])
})
