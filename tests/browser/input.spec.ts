import type { TestContext } from 'node:test'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, TRIPS } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'
import { inMemory, type Viewer } from './support/viewer.ts'

const NOTES = ['one\ntwo', 'one\r\ntwo', 'one↵two', 'one↵\ntwo', '{"k":1}', 'sum\n=1+1', '"=1+1"']

/** Each note is in two rows, with the amounts 0 and 1. */
async function openNotes(viewer: Viewer, t: TestContext): Promise<void> {
  const notes = NOTES.map((note) => `'${note}'`).join()
  const select = `SELECT [${notes}][i // 2 + 1] AS note, i % 2 AS amount, i FROM range(${2 * NOTES.length}) t(i)`
  await viewer.open(inMemory('notes.parquet', await writtenByDuckdb(t, select)))
}

test('a filter keeps its line breaks when more is typed', async ({ viewer, page, t }) => {
  await openNotes(viewer, t)
  const filter = page.getByLabel('Filter', { exact: true })
  for (const row of [0, 2, 4, 6]) {
    await viewer.cell(row, 0).click({ button: 'right' })
    await page.getByRole('menuitem', { name: /^Filter: = / }).click()
    await viewer.expectColumn(2, [String(row), String(row + 1)])
    await filter.press('End')
    await filter.pressSequentially(' AND amount > 0\n')
    await viewer.expectColumn(2, [String(row + 1)])
    await viewer.button('Clear the filter').click()
    await expect(viewer.pager).toContainText('of 14')
  }
  await page.evaluate(() => navigator.clipboard.writeText('i < 4 -- the first four\nAND amount = 1'))
  await filter.press('Control+v')
  await filter.press('Enter')
  await viewer.expectColumn(2, ['1', '3'])
})

test('a menu adds to a filter that ends in a semicolon, or that was not entered', async ({ viewer, page, t }) => {
  await openNotes(viewer, t)
  const filter = page.getByLabel('Filter', { exact: true })
  await viewer.enter('Filter', "i < 9 /* it's enough */; -- for now")
  await expect(viewer.pager).toContainText('of 9')
  await viewer.chooseFromMenu(viewer.cell(1, 1), 'Filter: = 1')
  await viewer.expectColumn(2, ['1', '3', '5', '7'])

  await filter.fill('i > 4')
  await viewer.chooseFromMenu(viewer.cell(3, 2), 'Filter: ≤ 7')
  await expect(filter).toHaveValue('i > 4 AND i <= 7')
  await viewer.expectColumn(2, ['5', '6', '7'])

  await filter.fill('nothing = 1')
  await viewer.chooseFromMenu(viewer.cell(0, 2), 'Filter: = 5')
  await expect(page.getByRole('alert').locator('mark')).toHaveText('nothing')
  await viewer.expectColumn(2, ['5', '6', '7'])
})

test('one cell is copied as its text, unless a spreadsheet would run a part of it', async ({ viewer, page, t }) => {
  await openNotes(viewer, t)
  for (const [row, text] of [
    [8, '{"k":1}'],
    [0, 'one\ntwo'],
    [10, '"sum\n=1+1"'],
    [12, '"""=1+1"""'],
  ] as const) {
    await viewer.cell(row, 0).click()
    expect(await viewer.copied(() => page.keyboard.press('Control+c'))).toBe(text)
  }
})

test("a right click on a row's number is about that row", async ({ viewer }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.cell(3, 0).click()
  await viewer.chooseFromMenu(viewer.grid.getByRole('rowheader', { name: '9', exact: true }), 'Filter: = 8')
  await viewer.expectColumn(0, ['8'])
})

test.describe('by touch', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 400, height: 800 } })

  test("a cell's menu has a handle", async ({ viewer, page }) => {
    await viewer.open(fixture(TRIPS))
    await viewer.cell(2, 0).tap()
    await page.getByTitle('Cell menu').tap()
    await page.getByRole('menuitem', { name: 'Filter: = 2' }).tap()
    await viewer.expectColumn(0, ['2'])
  })
})

test('a double click on Download does not reach the grid behind', async ({ viewer, page }) => {
  await page.setViewportSize({ width: 1000, height: 700 })
  await viewer.open(fixture(TRIPS))
  await viewer.button('Export').click()
  await Promise.all([page.waitForEvent('download'), viewer.button('Download').dblclick({ delay: 40 })])
  await expect(viewer.grid.getByRole('gridcell', { selected: true })).toHaveCount(0)
  await expect(viewer.details).toBeHidden()
})

test('a button keeps the focus when its press disables it', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.button('Last page').press('Enter')
  await expect(viewer.button('Last page')).toBeDisabled()
  await expect(viewer.cell(0, 0)).toHaveText('900')
  await expect(viewer.button('Last page')).toBeFocused()
  await page.keyboard.press(']')
  await expect(viewer.pager).toContainText('Rows 901–1,000')
})
