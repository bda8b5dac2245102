import type { TestContext } from 'node:test'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { fixture } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'
import { inMemory, type Viewer } from './support/viewer.ts'

async function twoFiles(t: TestContext) {
  const before = "SELECT i AS id, 'n' || i % 3 AS note, (i / 2)::DOUBLE AS price, 1 AS old FROM range(3000) t(i)"
  const after = `SELECT i AS id, 'n' || i % 3 AS note, (if(i = 4, 2.001, i / 2))::DOUBLE AS price FROM range(1, 3001) t(i)`
  return [
    inMemory('before.parquet', await writtenByDuckdb(t, before, 'COMPRESSION zstd')),
    inMemory('after.parquet', await writtenByDuckdb(t, after, 'COMPRESSION uncompressed')),
  ]
}

const summaryOf = ({ page }: Viewer) => page.getByRole('status', { name: 'Rows compared' })

async function compareWith(viewer: Viewer, file: ReturnType<typeof inMemory>): Promise<void> {
  await viewer.button('Compare with…').click()
  await viewer.page.getByRole('dialog').locator('input[type=file]').first().setInputFiles(file)
}

test('two files are compared by column and by row, and the changes can be filtered and exported', async ({
  viewer,
  page,
  t,
}) => {
  const [before, after] = await twoFiles(t)
  await viewer.open(before)
  await compareWith(viewer, after)

  await expect(page.getByRole('img', { name: /^Floor plan of/ })).toHaveCount(2)
  const columns = page.getByRole('grid', { name: 'Columns' })
  await expect(columns.getByRole('row').filter({ hasText: 'price' })).toContainText('UNCOMPRESSED, was ZSTD')
  await expect(columns.getByRole('row').filter({ hasText: 'old' })).toContainText('removed')
  await expect(summaryOf(viewer)).toContainText(/2,998 rows the same.*2 added.*2 removed/)

  await viewer.button('Pair rows by it').click()
  await expect(summaryOf(viewer)).toContainText(/1 changed.*1 added.*1 removed/)
  await viewer.button('1 changed').click()
  await viewer.expectRows([
    ['before', '4', '2.0', 'n1'],
    ['after', '4', '2.001', 'n1'],
  ])
  await expect(viewer.grid.locator('[data-changed]')).toHaveText(['2.0', '2.001'])

  await viewer.button('Export').click()
  const { name, bytes } = await viewer.downloaded('Download')
  expect(name).toBe('before-changes-export.csv')
  expect(String(bytes)).toBe('_change,id,price,note\nbefore,4,2.0,n1\nafter,4,2.001,n1\n')

  await viewer.tab('Data')
  await expect(viewer.cell(0, 0)).toHaveText('0')
})

test('a key that repeats is explained, and a tolerance forgives a float', async ({ viewer, page, t }) => {
  const [before, after] = await twoFiles(t)
  await viewer.open(before)
  await compareWith(viewer, after)
  await viewer.button(/^Key:/).click()
  await page.getByLabel('Add a column to the key').selectOption('note')
  await viewer.button('Compare').click()
  await expect(summaryOf(viewer)).toContainText('more than one row has note = n0')

  await viewer.button(/^Key:/).click()
  await page.getByLabel('Add a column to the key').selectOption('id')
  await viewer.enter('Tolerance for floats', '0.01')
  await expect(summaryOf(viewer)).toContainText('2,999 rows the same')

  await viewer.button('Stop comparing').click()
  await expect(page.getByRole('tab', { name: 'Compare' })).toBeHidden()
})

test('two files that are opened together are offered for comparing, either way round', async ({ viewer, page, t }) => {
  await viewer.open(await twoFiles(t))
  await viewer.button('Compare them instead').click()
  const old = page.getByRole('grid', { name: 'Columns' }).getByRole('row').filter({ hasText: 'old' })
  await expect(old).toContainText('removed')
  await viewer.button('Swap before and after').click()
  await expect(old).toContainText('added')
})

test('a file that cannot be opened says why, and leaves the first as it was', async ({ viewer, page, t }) => {
  await viewer.open((await twoFiles(t))[0])
  await compareWith(viewer, inMemory('page.parquet', '<!doctype html><html><body>Not found</body></html>'))
  await expect(page.getByRole('alert')).toContainText(/HTML|web page/i)
  await viewer.button('Close').click()
  await expect(viewer.cell(0, 0)).toHaveText('0')
})

test('History compares a version with the one before it', async ({ viewer, page }) => {
  await viewer.openFolder(fixture('lakes/delta-trips'))
  await viewer.tab('History')
  await page
    .getByRole('complementary', { name: 'Version details' })
    .getByRole('button', { name: 'Compare with…' })
    .click()
  await viewer.button('Compare').click()
  await expect(page.getByRole('img', { name: /^Floor plan of Version \d+$/ })).toHaveCount(2)
  await expect(summaryOf(viewer)).toContainText(/rows?,? (all )?the same/)
})
