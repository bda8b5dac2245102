import { join } from 'node:path'
import { expected, fixture, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { host, listen, sendRange } from '../support/host.ts'
import { lake } from '../support/lakes.ts'
import { startViewer } from '../support/process.ts'
import { drop } from './support/drop.ts'
import { CORS, siteHost, SUB_PATH } from './support/site.ts'
import { expect, test } from './support/test.ts'
import { Viewer } from './support/viewer.ts'

const ADDRESS = 'Address of a Parquet file'
const trips = fixtureBytes(TRIPS)
const START = { name: 'See inside a Parquet file' }

test('a failed URL can be tried again, or corrected', async ({ viewer, page, t }) => {
  let isThere = false
  const { url } = await host(t, (exchange) =>
    isThere && exchange.request.url === '/S%C3%A3o%20Paulo.parquet'
      ? sendRange(exchange, trips, { headers: CORS })
      : exchange.response.writeHead(404, CORS).end(),
  )
  await viewer.enter(ADDRESS, `${url.origin}/wrong.parquet`)
  await expect(page.getByRole('alert')).toContainText('wrong.parquet: the host answered 404')
  await expect(page.getByLabel(ADDRESS)).toHaveValue(`${url.origin}/wrong.parquet`)
  await viewer.enter(ADDRESS, `${url.origin}/S%C3%A3o%20Paulo.parquet`)
  await expect(page.getByRole('alert')).toContainText('Paulo.parquet: the host answered 404')
  isThere = true
  await viewer.button('Retry').click()
  await expect(viewer.fact('Rows')).toHaveText('1,000')
  await expect(page).toHaveTitle('São Paulo.parquet · Floorplan')
})

test('a 404 that the browser hides is not blamed on CORS alone', async ({ viewer, page, t }) => {
  const { url } = await host(t, ({ response }) => response.writeHead(404).end())
  await viewer.enter(ADDRESS, url.href)
  await expect(page.getByRole('alert')).toContainText(/file is missing or private.* or .*CORS/)
})

test('a password in an address reaches neither the title nor a link', async ({ viewer, page }) => {
  await viewer.enter(ADDRESS, 'http://me:secret@127.0.0.1/a.parquet')
  await expect(page.getByRole('alert')).toContainText('user name or password')
  expect((await page.title()) + page.url()).not.toContain('secret')
})

test('a dropped folder opens as a chosen one does', async ({ viewer, page, t }) => {
  const parent = await temporaryFolder(t, { 'one/batch=7/a.parquet': trips, '_staging/batch=7/a.parquet': trips })
  for (const name of ['one', '_staging']) {
    await drop(page, join(parent, name))
    await expect(page).toHaveTitle(`${name} · Floorplan`)
    await expect(viewer.fact('Columns')).toHaveText('13')
    await expect(viewer.fact('Rows')).toHaveText('1,000')
  }
})

test("Back returns to the folder's view and then to the start screen, and Forward opens them again", async ({
  viewer,
  page,
}) => {
  await viewer.openFolder(fixture('hive/trips'))
  await viewer.enter('Filter', 'month = 10')
  await viewer.tab('Files')
  await page.getByRole('row', { name: /part-10/ }).click()
  await viewer.button('Open alone').click()
  await expect(viewer.fact('Rows')).toHaveText('20')

  await page.goBack()
  await expect(page.getByRole('grid', { name: 'Files' })).toBeVisible()
  await page.goBack()
  await expect(page.getByRole('heading', START)).toBeVisible()
  await page.goForward()
  await viewer.tab('Data')
  await viewer.expectRows(expected('hive').rows.slice(60))
})

test('a file is one step of the history, however its view changes or it is reloaded', async ({ viewer, page }) => {
  await page.getByRole('button', { name: /trips\.parquet/ }).click()
  await viewer.button('Next page').click()
  await viewer.button('Reload the file').click()
  await expect(page).toHaveURL(/#sample=trips&page=2$/)
  await page.reload()
  await expect(viewer.pager).toContainText('Rows 101–200')
  await page.goBack()
  await expect(page.getByRole('heading', START)).toBeVisible()
  await page.goForward()
  await expect(viewer.pager).toContainText('Rows 101–200')
})

test("the command's own file is the first step of the history", async ({ viewer, page, t }) => {
  await page.goto(await startViewer(t, [fixture(TRIPS)]))
  await expect(viewer.fact('Rows')).toHaveText('1,000')
  await viewer.button('Floorplan: start screen').click()
  await page.goBack()
  await expect(viewer.fact('Rows')).toHaveText('1,000')
  await page.goBack()
  await expect(page).toHaveURL(new RegExp(SUB_PATH))
})

test('a link from the first release opens the same view', async ({ viewer, page, t }) => {
  const { url } = await host(t, (exchange) => sendRange(exchange, trips, { headers: CORS }))
  const view = 'page=2&size=25&filter=id+%3C+500&sort=0d&hide=1.2'
  await page.goto(`${page.url()}#url=${encodeURIComponent(url.href)}&${view}`)
  const shown = expected('trips').rows.slice(450, 475).reverse()
  await viewer.expectRows(shown.map(([id, , , ...others]) => [id, ...others]))
})

test("without the HTTP cache, the first visit's tab and an address with a query work offline", async ({ page, t }) => {
  const site = siteHost({ isOffline: true })
  let isUp = true
  const origin = await listen(t, (request, response) =>
    isUp ? site(request, response.setHeader('cache-control', 'no-cache')) : response.destroy(),
  )
  await page.goto(origin + SUB_PATH)
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated')

  isUp = false
  const viewer = new Viewer(page)
  await viewer.open(fixture(TRIPS))
  await viewer.tab('Metadata')
  await expect(page.getByRole('table', { name: 'ARROW:schema' })).toBeVisible()
  await page.goto(`${origin}${SUB_PATH}?from=mail`)
  await viewer.open(fixture(TRIPS))
})

test('the command opens a table at the version that --at names', async ({ viewer, page, t }) => {
  await page.goto(await startViewer(t, [lake('delta-trips'), '--at', '1']))
  await expect(viewer.fact('Rows')).toHaveText('24')
})
