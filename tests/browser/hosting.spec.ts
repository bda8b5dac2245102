import { cp, readFile, writeFile } from 'node:fs/promises'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expected, fixture, ROOT, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { listen } from '../support/host.ts'
import { shippedPolicy, SITE, siteHost, SUB_PATH } from './support/site.ts'
import { expect, test } from './support/test.ts'
import { Viewer } from './support/viewer.ts'

const FIRST_LOAD_BUDGET = 1_400_000
const firstPage = expected('trips').rows.slice(0, 100)
const siteFiles = readdirSync(SITE, { recursive: true, encoding: 'utf8' })

const fileOf = (url: string) => url.split(SUB_PATH)[1] || 'index.html'

test('the policy allows scripts from the site alone, and is the one that the manual gives', () => {
  expect(shippedPolicy()).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';")
  expect(readFileSync(join(ROOT, 'docs/hosting.md'), 'utf8')).toContain(`"${shippedPolicy()}"`)
})

test("working with a local file makes no request but GETs of the site's own files", async ({ page, context, t }) => {
  const requests = new Set<string>()
  context.on('request', (request) => requests.add(`${request.method()} ${request.url()}`))
  const address = (await listen(t, siteHost({ isStrict: false }))) + SUB_PATH
  await page.goto(address)
  const viewer = new Viewer(page)
  await viewer.open(fixture(TRIPS))
  await viewer.enter('Filter', "city = 'Berlin'")
  await expect(viewer.button('Health: Verified')).toBeVisible()
  for (const tab of ['Schema', 'Layout', 'Health', 'Metadata']) await viewer.tab(tab)
  await expect(page.getByRole('table', { name: 'ARROW:schema' })).toBeVisible()

  const allowed = ['', ...siteFiles].map((file) => `GET ${address}${file}`)
  expect([...requests].filter((request) => !allowed.includes(request))).toEqual([])
  expect([...requests].join()).toContain('.wasm')
  expect(page.url()).toBe(address)
})

test('the first load is all that the first rows need, and fits the budget', async ({ page, t }) => {
  const loaded = new Set<string>()
  const site = siteHost()
  let isLoading = true
  const origin = await listen(t, (request, response) => {
    const file = fileOf(request.url ?? '')
    if (isLoading) loaded.add(file)
    if (loaded.has(file)) site(request, response)
  })
  await page.goto(origin + SUB_PATH)
  for (const part of ['.wasm', 'worker-', 'host.json']) await expect.poll(() => [...loaded].join()).toContain(part)
  isLoading = false
  await new Viewer(page).open(fixture(TRIPS))

  const size = [...loaded].reduce((total, file) => total + gzipSync(readFileSync(join(SITE, file))).length, 0)
  expect(size).toBeLessThanOrEqual(FIRST_LOAD_BUDGET)
})

test('works offline after one visit, and takes an update when told to', async ({ page, t }) => {
  const root = await temporaryFolder(t)
  await cp(SITE, root, { recursive: true })
  const site = siteHost({ root, isOffline: true })
  let isUp = true
  const origin = await listen(t, (request, response) => (isUp ? site(request, response) : response.destroy()))
  await page.goto(origin + SUB_PATH)
  await page.waitForFunction(async () => (await navigator.serviceWorker.ready).active?.state === 'activated')

  isUp = false
  await page.reload()
  const viewer = new Viewer(page)
  await viewer.open(fixture(TRIPS))
  await viewer.expectRows(firstPage)
  await viewer.tab('Metadata')
  await expect(page.getByRole('table', { name: 'ARROW:schema' })).toBeVisible()

  // A new release: another page, under another revision in the service worker's list.
  const edit = async (name: string, from: RegExp, to: string) =>
    writeFile(join(root, name), (await readFile(join(root, name), 'utf8')).replace(from, to))
  await edit('index.html', /<html/, '<html data-release="2"')
  await edit('sw.js', /(url:.index\.html.,revision:.)/, '$12')
  isUp = true
  await page.reload()
  await expect(page.locator('html')).not.toHaveAttribute('data-release')
  await viewer.button('Update').click()
  await expect(page.locator('html')).toHaveAttribute('data-release', '2')
  await viewer.open(fixture(TRIPS))
})
