import { expected, fixture, temporaryFolder, TRIPS, writeSparse } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'

const { columns, rows } = expected('trips')

test('shows the header, the columns and the first page', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.expectRows(rows.slice(0, 100))
  await expect(viewer.grid.getByRole('columnheader')).toContainText(columns)
  await expect(viewer.header('id')).toContainText('int64')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('indexed.parquet')
  await expect(viewer.fact('Rows')).toHaveText('1,000')
  await expect(viewer.fact('Row groups')).toHaveText('4')
  await expect(viewer.fact('Writer')).toContainText('parquet-cpp-arrow')
})

test('turns pages, changes their size and goes to a row', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  for (const [button, start] of [
    ['Next', 100],
    ['Last', 900],
    ['Previous', 800],
    ['First', 0],
  ] as const) {
    await viewer.button(`${button} page`).click()
    await viewer.expectRows(rows.slice(start, start + 100))
  }
  await page.getByLabel('Rows a page').selectOption('25')
  await viewer.enter('Go to row', '512')
  await viewer.expectRows(rows.slice(500, 525))
  await expect(viewer.grid.getByRole('gridcell', { selected: true })).toHaveText('511')
  await expect(viewer.pager).toContainText('Rows 501–525 of 1,000')
})

test('a page of a thousand rows draws its last when scrolled', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await page.getByLabel('Rows a page').selectOption('1000')
  await viewer.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight))
  await expect(viewer.grid.getByRole('rowheader', { name: '1,000' })).toBeInViewport()
  expect((await viewer.rows()).length).toBeLessThan(200)
})

test('draws only the columns in view, and the others when they are reached', async ({ viewer, page }) => {
  await page.setViewportSize({ width: 400, height: 700 })
  await viewer.open(fixture(TRIPS))
  await expect(viewer.header('note')).toHaveCount(0)
  await viewer.cell(0, 0).click()
  await page.keyboard.press('End')
  await page.keyboard.press('ArrowLeft')
  await expect(viewer.grid.getByRole('gridcell', { selected: true })).toHaveText('true')
  await expect(viewer.header('paid')).toBeInViewport()
  await expect(viewer.header('id')).toHaveCount(0)
})

test('the keyboard moves across pages and copies a range', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.cell(99, 0).click()
  await page.keyboard.press('ArrowDown')
  await expect(viewer.pager).toContainText('Rows 101–200')
  await page.keyboard.press('Shift+ArrowDown')
  await page.keyboard.press('Shift+ArrowRight')
  const text = await viewer.copied(() => page.keyboard.press('Control+c'))
  expect(text).toBe(
    rows
      .slice(100, 102)
      .map((row) => row.slice(0, 2).join('\t'))
      .join('\n'),
  )
  await page.keyboard.press('Control+End')
  await expect(viewer.pager).toContainText('Rows 901–1,000')
})

test('copied cells are never formulas', async ({ viewer, page }) => {
  await viewer.open(fixture('markup/pyarrow.parquet'))
  await viewer.cell(0, 1).click()
  expect(await viewer.copied(() => page.keyboard.press('Control+c'))).toBe("'=1+1")
  await expect(viewer.notices).toContainText('1 cell that a spreadsheet would run')
})

test('a column is resized by dragging its edge', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  const { x, y, width } = (await viewer.header('pickup').boundingBox())!
  await page.mouse.move(x + width - 2, y + 10)
  await page.mouse.down()
  await page.mouse.move(x + width + 78, y + 10)
  await page.mouse.up()
  await expect(viewer.cell(0, 1)).toHaveCSS('width', `${width + 80}px`)
})

test('the column picker finds, hides and shows columns', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  await viewer.button('Columns').click()
  await viewer.button('Hide all').click()
  await expect(page.getByText('Every column is hidden.')).toBeVisible()
  await page.getByLabel('Find a column').fill('CO')
  await page.getByRole('checkbox', { name: 'Show code' }).click()
  await page.keyboard.press('Escape')
  await viewer.expectRows(rows.slice(0, 100).map((row) => [row[4]]))
})

test('a file without rows says so', async ({ viewer, page }) => {
  await viewer.choose(fixture('empty/pyarrow.parquet'))
  await expect(page.getByText('This file has a schema and no rows.')).toBeVisible()
  await expect(viewer.header('pickup')).toBeVisible()
})

test('a sparse 5 GiB file shows rows and bytes from past 4 GiB', async ({ viewer, page, t }) => {
  const path = `${await temporaryFolder(t)}/sparse.parquet`
  await writeSparse(path)
  await viewer.open(path)
  await expect(viewer.fact('Size')).toHaveText('5.37 GB')
  await viewer.button('Last page').click()
  await viewer.expectRows(expected('sparse').rows.slice(100))
  await viewer.cell(0, 1).click()
  await viewer.tab('Layout')
  await expect(viewer.fact('Header bytes')).toContainText('5,368,7')
  await expect(page.locator('.hex-offset.selected').first()).toHaveText(/^0x14000/)
})

test('quick changes of file, page and filter never show a stale result', async ({ viewer, page }) => {
  await viewer.open(fixture(TRIPS))
  // Each id is its row's number less one, and a filter keeps the ids from some number on.
  const stale = await page.evaluate(async () => {
    const found: string[] = []
    const check = () => {
      const first = Number(document.querySelector('[role=rowgroup] [role=gridcell]')?.textContent || NaN)
      const [, from, total] =
        /Rows ([\d,]+)–[\d,]+ of ([\d,]+)$/
          .exec(document.querySelector('.pager-status > span')!.textContent)
          ?.map((text) => Number(text.replace(',', ''))) ?? []
      if (total && first >= 0 && first !== 1000 - total + from - 1) found.push(`id ${first} as row ${from} of ${total}`)
    }
    const observer = new MutationObserver(check)
    observer.observe(document.body, { subtree: true, childList: true, characterData: true })
    const filter = document.querySelector<HTMLInputElement>('[aria-label=Filter]')!
    for (let step = 0; step < 60; step++) {
      if (step % 3 > 0) document.querySelector<HTMLElement>('[aria-label="Next page"]')!.click()
      else {
        filter.value = `id >= ${step * 5}`
        filter.dispatchEvent(new Event('input'))
        await Promise.resolve()
        filter.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }))
      }
      await new Promise((resolve) => setTimeout(resolve, step % 13))
    }
    observer.disconnect()
    return found
  })
  expect(stale).toEqual([])
  await expect(viewer.pager).toContainText('of 715')

  for (const name of ['nested/duckdb', 'trips/snappy', 'types/plain', 'encrypted/gcm', 'int96/pyarrow']) {
    await viewer.choose(fixture(`${name}.parquet`))
  }
  await viewer.expectRows(expected('int96').rows)
})
