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

test('previews a long cell, and gives its bytes as hex or as a download', async ({ viewer }) => {
  await viewer.open(sample('catalog'))
  await expect(viewer.cell(0, 1)).toHaveText(/…$/)
  await viewer.cell(0, 1).dblclick()
  await viewer.button('Text').click()
  await expect(viewer.details).toContainText('"path":"triangle-slate.png"}')
  await viewer.button('Hex').click()
  await expect(viewer.details).toContainText('0000 89 50 4e 47')
  const { name, bytes } = await viewer.downloaded('Download the bytes')
  expect([name, bytes.subarray(-8, -4).toString()]).toEqual(['photo-1.png', 'IEND'])
})
