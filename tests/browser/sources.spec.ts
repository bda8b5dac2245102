import { copyFile, truncate } from 'node:fs/promises'
import { expected, fixture, fixtureBytes, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { startViewer } from '../support/process.ts'
import { drop } from './support/drop.ts'
import { CORS } from './support/site.ts'
import { expect, test } from './support/test.ts'

const { rows } = expected('trips')

test('a folder is one table, with a list of its files, each of which opens alone', async ({ viewer, page }) => {
  await viewer.openFolder(fixture('hive/trips'))
  await viewer.expectRows(expected('hive').rows)
  await viewer.tab('Files')
  const files = page.getByRole('grid', { name: 'Files' })
  await expect(files.getByRole('row')).toHaveCount(5)
  await expect(files.getByRole('row', { name: /has tip/ })).toHaveCount(1)
  await files.getByRole('row', { name: /part-10/ }).click()
  await viewer.button('Open alone').click()
  await viewer.expectRows(
    expected('hive')
      .rows.slice(20, 40)
      .map((row) => row.slice(0, 3)),
  )
  await viewer.button('Back to trips').click()
  await expect(viewer.fact('Files')).toHaveText('4')
})

test('a dropped folder opens, and one bad part does not hide the rest', async ({ viewer, page, t }) => {
  await drop(
    page,
    await temporaryFolder(t, { 'a/part-1.parquet': 'half a file', 'a/part-2.parquet': fixtureBytes(TRIPS) }),
  )
  await viewer.expectRows(rows.slice(0, 100))
  await viewer.tab('Files')
  await expect(page.getByRole('row', { name: /part-1/ })).toContainText('Not Parquet')
})

test("a Hudi table is not shown as its files' union", async ({ viewer, page, t }) => {
  await viewer.openFolder(
    await temporaryFolder(t, {
      '.hoodie/hoodie.properties': 'hoodie.table.name=trips',
      'old.parquet': fixtureBytes(TRIPS),
      'new.parquet': fixtureBytes(TRIPS),
    }),
  )
  await expect(page.getByRole('alert')).toContainText('Hudi')
  await page.getByRole('row', { name: /new.parquet/ }).click()
  await expect(viewer.fact('Rows')).toHaveText('1,000')
})

test('a dropped file is reloaded through its handle, keeping the view', async ({ viewer, page, t }) => {
  const path = await temporaryFile(t, fixtureBytes(TRIPS))
  await drop(page, path)
  await viewer.enter('Filter', 'id >= 150')
  await expect(viewer.pager).toContainText('of 850')
  await copyFile(fixture('pandas/fastparquet.parquet'), path)
  await viewer.button('Reload the file').click()
  await expect(viewer.pager).toContainText('Rows 1–50 of 50')
})

test('a chosen file is asked for again to reload it', async ({ viewer, page, t }) => {
  const path = await temporaryFile(t, fixtureBytes(TRIPS))
  await viewer.open(path)
  await viewer.button('Last page').click()
  await truncate(path)
  await copyFile(fixture('pandas/fastparquet.parquet'), path)
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    viewer.button('Reload the file').first().click(),
  ])
  await chooser.setFiles(path)
  await expect(viewer.pager).toContainText('Rows 101–200 of 200')
})

test('a URL and the view on it make a link', async ({ viewer, page, t }) => {
  const { url } = await host(t, (exchange) => sendRange(exchange, fixtureBytes(TRIPS), { headers: CORS }))
  await viewer.enter('Address of a Parquet file', url.href)
  await viewer.enter('Filter', 'id < 500')
  await expect(viewer.pager).toContainText('of 500')
  await viewer.chooseFromMenu(viewer.header('id'), 'Sort descending')
  await viewer.button('Next page').click()
  await expect(viewer.pager).toContainText(/[1-9][\d.]* kB fetched/)
  await viewer.tab('Health')
  await expect(viewer.button('Check every page')).toBeVisible()

  const link = new URL(await viewer.copied(() => viewer.button('Copy link to this view').click()))
  expect(link.search).toBe('')
  await page.goto('about:blank')
  await page.goto(link.href)
  await viewer.button('Check every page').click()
  await expect(viewer.button('Health: Verified')).toBeVisible()
  await viewer.tab('Data')
  await viewer.expectRows(rows.slice(300, 400).reverse())
})

test('a host that forbids other origins is explained', async ({ viewer, page, t }) => {
  const { url } = await host(t, (exchange) => sendRange(exchange, fixtureBytes(TRIPS)))
  await viewer.enter('Address of a Parquet file', url.href)
  await expect(page.getByRole('main')).toContainText('Access-Control-Allow-Origin')
})

test('the command opens its path, and registers no service worker', async ({ viewer, page, t }) => {
  await page.goto(await startViewer(t, [fixture('hive/trips'), '--port', '0']))
  await viewer.expectRows(expected('hive').rows)
  await expect(viewer.button(/^Health: (?!Check|Not)/)).toBeVisible()
  expect(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length)).toBe(0)
})
