import { readFile, rm, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { listen, sendRange } from '../support/host.ts'
import { commitOf, copyOf, lake, sorted, versionsOf } from '../support/lakes.ts'
import { expect, test } from './support/test.ts'
import type { Viewer } from './support/viewer.ts'

const expectVersion = (viewer: Viewer, name: string, position: number) =>
  expect.poll(async () => sorted(await viewer.rows())).toEqual(sorted(versionsOf(name).at(position)!.rows))

test('History lists the versions, and choosing one shows its rows and columns', async ({ viewer, page }) => {
  await viewer.openFolder(lake('delta-trips'))
  await expect(viewer.fact('Delta version')).toHaveText('4')
  await expect(viewer.header('note')).toBeVisible()
  await viewer.tab('History')
  const versions = page.getByRole('grid', { name: 'Versions' }).getByRole('row')
  await expect(versions).toHaveCount(6)
  await expect(versions.filter({ hasText: 'DELETE' })).toContainText('+6−8')
  await versions.last().click()
  await expect(viewer.fact('Rows in all')).toHaveText('12')
  await viewer.button('Show rows').click()
  await expectVersion(viewer, 'delta-trips', 0)
  await viewer.button('Show the newest').click()
  await expect(viewer.fact('Rows')).toHaveText('34')
})

test('a link holds the version', async ({ viewer, page, t }) => {
  const origin = await listen(t, (request, response) => {
    const headers = { 'access-control-allow-origin': '*', 'access-control-expose-headers': '*' }
    void readFile(join(lake('iceberg-deletes'), request.url!)).then((file) =>
      sendRange({ request, response, index: 0 }, file, { headers }),
    )
  })
  await page.goto(`${page.url()}#url=${origin}/metadata/v10.metadata.json&tab=History`)
  await page.getByRole('row', { name: /^7000000000000000002/ }).click()
  await expect(viewer.fact('Iceberg version')).toHaveText('7000000000000000002')
  await viewer.tab('Data')
  await expect(page).toHaveURL(/version=7000000000000000002$/)
  await page.reload()
  await expectVersion(viewer, 'iceberg-deletes', 1)
})

test('Files marks each file live, removed or never referenced, with its deleted rows', async ({ viewer, page, t }) => {
  const folder = await copyOf(t, 'delta-trips')
  await writeFile(join(folder, 'stray.parquet'), 'left by a failed write')
  await viewer.openFolder(folder)
  await viewer.tab('Files')
  const files = page.getByRole('grid', { name: 'Files' }).getByRole('row')
  await expect(files.filter({ hasText: 'Live' })).toHaveCount(3)
  await expect(files.filter({ hasText: 'Removed' })).toHaveCount(10)
  await page.getByLabel('State', { exact: true }).selectOption('Never referenced')
  await expect(files).toHaveText([/File/, /stray\.parquet/])
  await expect(viewer.details).toContainText('Some files belong to no version')

  await viewer.openFolder(lake('iceberg-deletes'))
  await expect(viewer.fact('Iceberg version')).toBeVisible()
  await viewer.tab('Files')
  await files.filter({ hasText: 'data/oslo.parquet' }).click()
  await expect(viewer.fact('Deleted rows')).toHaveText('4')
  await viewer.button('Open alone').click()
  await expect(viewer.fact('Rows')).toHaveText('6')
})

test('a broken commit shows the version before it, and a missing file is named', async ({ viewer, page, t }) => {
  const broken = await copyOf(t, 'delta-trips')
  await truncate(commitOf(broken, 4), 100)
  await viewer.openFolder(broken)
  await expect(viewer.fact('Delta version')).toHaveText('3')
  await viewer.tab('Health')
  await expect(page.getByRole('article')).toContainText('00000000000000000004.json is damaged')

  const lacking = await copyOf(t, 'iceberg-deletes')
  await rm(join(lacking, 'data/oslo-later.parquet'))
  await viewer.openFolder(lacking)
  await expect(viewer.fact('Iceberg version')).toBeVisible()
  await viewer.tab('Files')
  await expect(page.getByRole('row', { name: /oslo-later/ })).toContainText('Missing')
})

test('every tab copes with a table that has no files', async ({ viewer, page, t }) => {
  const folder = await copyOf(t, 'iceberg-deletes')
  await rm(join(folder, 'metadata/v10.metadata.json'))
  await viewer.openFolder(folder)
  await expect(viewer.header('city')).toBeVisible()
  for (const name of ['Schema', 'Layout', 'Health', 'Metadata', 'Files', 'History']) {
    await viewer.tab(name)
    await expect(page.getByRole('tabpanel')).toContainText(/no files|no rows|Nothing has|Never referenced/)
    await expect(page.getByRole('alert')).toHaveCount(0)
  }
})
