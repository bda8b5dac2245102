import assert from 'node:assert/strict'
import { copyFile, readFile, truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { after, test, type TestContext } from 'node:test'
import type { Page } from '@playwright/test'
import type * as Library from 'parquet-floorplan'
import send from 'send'
import { launchChromium } from '../support/chromium.ts'
import { writeLarge } from '../support/duckdb.ts'
import { FIREFOX, launchFirefox } from '../support/firefox.ts'
import { expected, fixtureBytes, ROOT, temporaryFolder, writeSparse } from '../support/fixtures.ts'
import { host, listen, sendRange } from '../support/host.ts'

declare const floorplan: typeof Library
declare let table: Library.Table

const PAGE = '<input type=file><script type=module src=main.js></script>'
const MAIN = "import * as library from './lib/index.js'; globalThis.floorplan = library"
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src *"
const ANY_ORIGIN = { 'access-control-allow-origin': '*' }

const file = fixtureBytes('trips/plain.parquet')
const browser = await launchChromium('--js-flags=--expose-gc')
after(() => browser.close())

/** A page that imports dist/lib as it stands, under a policy that forbids eval. */
function librarySite(t: TestContext): Promise<string> {
  return listen(t, (request, response) => {
    response.setHeader('content-security-policy', POLICY)
    if (request.url === '/') response.setHeader('content-type', 'text/html').end(PAGE)
    else if (request.url === '/main.js') response.setHeader('content-type', 'text/javascript').end(MAIN)
    else send(request, request.url ?? '', { root: join(ROOT, 'dist') }).pipe(response)
  })
}

async function libraryPage(t: TestContext): Promise<Page> {
  const context = await browser.newContext()
  t.after(() => context.close())
  const page = await context.newPage()
  await page.goto(await librarySite(t))
  return page
}

const openUrl = (page: Page, url: URL) =>
  page.evaluate(async (href) => void Object.assign(globalThis, { table: await floorplan.open(href) }), url.href)

async function openInput(): Promise<void> {
  Object.assign(globalThis, { table: await floorplan.open(document.querySelector('input')!.files![0]) })
}

async function openPicked(page: Page, path: string): Promise<void> {
  await page.setInputFiles('input', path)
  await page.evaluate(openInput)
}

const storedFiles = (page: Page) =>
  page.evaluate(async () => {
    const names = []
    for await (const name of (await navigator.storage.getDirectory()).keys()) names.push(name)
    return names
  })

async function untilNoneStored(page: Page): Promise<void> {
  for (let tries = 0; tries < 300 && (await storedFiles(page)).length; tries++) await page.waitForTimeout(100)
  assert.deepEqual(await storedFiles(page), [])
}

test('a read ends although garbage is collected while it waits', { timeout: 120_000 }, async (t) => {
  const page = await libraryPage(t)
  await openPicked(page, await writeLarge(t, 400_000))
  for (const worker of page.workers()) await worker.evaluate('void setInterval(gc, 4)')
  assert.equal(await page.evaluate(() => table.count({ filter: "hash LIKE '%_'" })), 400_000)
})

test('a picked file is read past 5 GiB', async (t) => {
  const [page, path] = [await libraryPage(t), join(await temporaryFolder(t), 'sparse.parquet')]
  await writeSparse(path)
  await openPicked(page, path)
  assert.deepEqual(await page.evaluate(() => table.rows()), expected('sparse').rows)
})

test('a picked file that changes on disk gives no rows', async (t) => {
  const [page, path] = [await libraryPage(t), await writeLarge(t, 100_000)]
  await openPicked(page, path)
  await truncate(path, 3_000_000)
  await assert.rejects(
    page.evaluate(() => table.rows({ offset: 30_000, limit: 1 })),
    /large\.parquet: it has changed/,
  )
})

test('nor does it in Firefox, which would read the new bytes', { skip: !FIREFOX }, async (t) => {
  const [firefox, path] = [await launchFirefox(), await writeLarge(t, 100_000)]
  t.after(() => firefox.close())
  const page = await firefox.newPage()
  await page.goto(await librarySite(t))
  await (await page.$('input'))?.uploadFile(path)
  await page.evaluate(openInput)
  const idAt = (offset: number) => page.evaluate((offset) => table.rows({ offset, limit: 1, columns: ['id'] }), offset)
  assert.deepEqual(await idAt(30_000), [['30000']])

  await copyFile(await writeLarge(t, 150_000), path)
  await assert.rejects(idAt(70_000), /large\.parquet: it has changed/)
})

test('another origin is read by ranges, without a preflight, though CORS hides Content-Range', async (t) => {
  const page = await libraryPage(t)
  const { url, requests } = await host(t, (exchange) => sendRange(exchange, file, { headers: ANY_ORIGIN }))
  await openUrl(page, url)
  assert.deepEqual(await page.evaluate(() => table.rows()), expected('trips').rows)
  for (const { method, headers } of requests) {
    assert.deepEqual([method, headers.referer, headers.range?.slice(0, 6)], ['GET', undefined, 'bytes='])
  }
})

test('a CORS refusal explains the fix, and a dead host is not blamed on CORS', async (t) => {
  const page = await libraryPage(t)
  const refusing = await host(t, (exchange) => sendRange(exchange, file))
  const dead = await host(t, ({ response }) => response.destroy())
  await Promise.all([
    assert.rejects(openUrl(page, refusing.url), /CORS.*Access-Control-Allow-Origin: http:\/\/127\.0\.0\.1:\d+/),
    assert.rejects(openUrl(page, dead.url), /the host cannot be reached/),
  ])
})

async function openWithoutRanges(t: TestContext, page: Page): Promise<void> {
  const large = await readFile(await writeLarge(t, 400_000))
  await openUrl(page, (await host(t, ({ response }) => response.writeHead(200, ANY_ORIGIN).end(large))).url)
  assert.deepEqual(await page.evaluate(() => table.rows({ offset: 399_999, columns: ['id'] })), [['399999']])
}

test('a download is kept in storage until its table closes', async (t) => {
  const page = await libraryPage(t)
  await openWithoutRanges(t, page)
  assert.equal((await storedFiles(page)).length, 1)
  await page.evaluate(() => table.close())
  await untilNoneStored(page)
})

test('what a closed tab left in storage is deleted, and what an open one uses is not', async (t) => {
  const [page, SWEPT_BY_MS] = [await libraryPage(t), 6000]
  await openWithoutRanges(t, page)
  await page.waitForTimeout(SWEPT_BY_MS)
  assert.equal((await storedFiles(page)).length, 1)
  await page.reload()
  await page.evaluate(() => floorplan.diagnose(new Blob([])))
  await untilNoneStored(page)
})

async function openLargeUrl(t: TestContext, page: Page): Promise<void> {
  const large = await readFile(await writeLarge(t, 1_000_000))
  await openUrl(page, (await host(t, (exchange) => sendRange(exchange, large, { headers: ANY_ORIGIN }))).url)
}

/** The number of lines, and the last of them. */
async function exportSorted(): Promise<[number, string]> {
  const stream = table.export({ sort: [{ column: 'scattered' }], columns: ['scattered', 'hash'], header: false })
  const decoder = new TextDecoder()
  let text = ''
  for await (const bytes of stream) text += decoder.decode(bytes)
  const lines = text.trim().split('\n')
  return [lines.length, lines.at(-1)!.split(',')[0]]
}

test("a URL's bytes and a sort go to storage encrypted, and leave it with the table", async (t) => {
  const page = await libraryPage(t)
  await openLargeUrl(t, page)
  assert.deepEqual(await page.evaluate(exportSorted), [1_000_000, '999999'])
  assert.deepEqual(await page.evaluate(exportSorted), [1_000_000, '999999'])

  // Most of the file is hashes as text, so any large part of it in the clear would show one.
  const hasHashes = await page.evaluate(async () => {
    const found = []
    for await (const handle of (await navigator.storage.getDirectory()).values()) {
      found.push(/[\da-f]{20}/.test(await (await (handle as FileSystemFileHandle).getFile()).text()))
    }
    return found
  })
  assert.ok(hasHashes.length > 0 && !hasHashes.includes(true))
  await page.evaluate(() => table.close())
  await untilNoneStored(page)
})

test('full storage fails a sort clearly, and no read of a URL', async (t) => {
  const page = await libraryPage(t)
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 1e6 })
  await openLargeUrl(t, page)
  await assert.rejects(page.evaluate(exportSorted), /storage for this site is full/)
  assert.equal(await page.evaluate(() => table.count({ filter: "hash LIKE '%_'" })), 1_000_000)
  await page.evaluate(() => table.close())
  await untilNoneStored(page)
})

test('a download works in a browser that cannot write to storage', async (t) => {
  const page = await libraryPage(t)
  await page.evaluate(() => Reflect.deleteProperty(FileSystemFileHandle.prototype, 'createWritable'))
  await openWithoutRanges(t, page)
  assert.deepEqual(await storedFiles(page), [])
})
