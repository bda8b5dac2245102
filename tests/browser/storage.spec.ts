import { readFile } from 'node:fs/promises'
import { AxeBuilder } from '@axe-core/playwright'
import { writeLarge } from '../support/duckdb.ts'
import { expected, fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { HUB_TOKEN, startHub } from '../support/hub.ts'
import { lake, sorted, versionsOf } from '../support/lakes.ts'
import { startViewer } from '../support/process.ts'
import { CREDENTIALS, environmentFor, filesOf, frontOf, sendS3Error, startS3 } from '../support/s3.ts'
import { expect, test } from './support/test.ts'
import type { Viewer } from './support/viewer.ts'

const ADDRESS = 'Address of a Parquet file'
const { rows } = expected('hive')
const hive = (prefix: string) => filesOf(fixture('hive/trips'), prefix)

async function openAt(viewer: Viewer, address: string, endpoint: string): Promise<void> {
  await viewer.page.getByLabel(ADDRESS).fill(address)
  await viewer.page.getByText('Endpoint and token').click()
  await viewer.enter('Endpoint', endpoint)
}

test('a public prefix opens, as does one of its files, and a link holds the endpoint', async ({ viewer, page, t }) => {
  await openAt(viewer, 's3://lake/trips', await startS3(t, hive('lake/trips/'), { isPublic: true }))
  await viewer.expectRows(rows)
  const link = await viewer.copied(() => viewer.button('Copy link to this view').click())
  await page.goto('about:blank')
  await page.goto(link)
  await viewer.expectRows(rows)

  await viewer.tab('Files')
  await page.getByRole('row', { name: /Paulo/ }).click()
  await viewer.button('Open alone').click()
  await viewer.expectRows(rows.slice(40, 60).map((row) => row.slice(0, 3)))
})

test('a private dataset takes a token, which stays in memory and with its host', async ({ viewer, page, t }) => {
  const { endpoint, downloads } = await startHub(t, hive('data/'), { isPrivate: true })
  await openAt(viewer, 'hf://datasets/owner/trips/data', endpoint)
  await expect(page.getByRole('alert')).toContainText('needs a token')
  const token = page.getByLabel('Bearer token')
  await token.fill(HUB_TOKEN)
  await page.getByLabel('Endpoint', { exact: true }).fill('http://127.0.0.1:1')
  await expect(token).toHaveValue('')
  await viewer.enter('Endpoint', endpoint)
  await viewer.expectRows(rows)

  expect(downloads.map(({ headers }) => headers.authorization)).toEqual(downloads.map(() => undefined))
  const link = await viewer.copied(() => viewer.button('Copy link to this view').click())
  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie, history.state]))
  expect(link + kept).not.toContain(HUB_TOKEN)
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('needs a token')
})

test("a link to a file's page on the Hub opens the file", async ({ viewer, page, t }) => {
  const { endpoint } = await startHub(t, { 'a b.parquet': fixtureBytes(TRIPS) })
  const url = `${endpoint}/datasets/owner/trips/blob/main/a%20b.parquet`
  await page.goto(`${page.url()}#${new URLSearchParams({ url, endpoint }).toString()}`)
  await expect(viewer.fact('Rows')).toHaveText('1,000')
})

test('the command serves a private bucket, reads no more than is asked for, and tells why it fails', async ({
  viewer,
  page,
  t,
}) => {
  let isExpired = false
  const { endpoint } = await frontOf(
    t,
    await startS3(t, hive('lake/trips/')),
    (exchange) => isExpired && sendS3Error(exchange, 400, 'ExpiredToken'),
  )
  const address = await startViewer(t, ['s3://lake/trips'], { env: environmentFor(endpoint, CREDENTIALS) })
  const origins = new Set<string>()
  page.on('request', (request) => origins.add(new URL(request.url()).origin))
  await page.goto(address)
  await viewer.expectRows(rows)
  await viewer.tab('Health')
  await expect(viewer.button('Check every page')).toBeVisible()
  expect([...origins]).toEqual([new URL(address).origin])

  isExpired = true
  await viewer.button('Reload the file').click()
  await expect(page.getByRole('alert')).toContainText('session token has expired')
  isExpired = false
  await viewer.button('Retry').click()
  await expect(viewer.fact('Files')).toHaveText('4')
})

test('a Delta table in a bucket shows the rows that it has on disk, directly and through the command', async ({
  viewer,
  page,
  t,
}) => {
  await viewer.openFolder(lake('delta-trips'))
  await expect.poll(async () => sorted(await viewer.rows())).toEqual(sorted(versionsOf('delta-trips').at(-1)!.rows))
  const fromDisk = await viewer.rows()
  const files = filesOf(lake('delta-trips'), 'lake/trips/')

  await viewer.button('Floorplan: start screen').click()
  await openAt(viewer, 's3://lake/trips', await startS3(t, files, { isPublic: true }))
  await viewer.expectRows(fromDisk)
  await page.goto(
    await startViewer(t, ['s3://lake/trips'], { env: environmentFor(await startS3(t, files), CREDENTIALS) }),
  )
  await viewer.expectRows(fromDisk)
})

test('a large object is read by ranges, though the server answers them with 200', async ({ viewer, t }) => {
  const files = { 'lake/large.parquet': await readFile(await writeLarge(t, 200_000)) }
  await openAt(viewer, 's3://lake/large.parquet', await startS3(t, files, { isPublic: true }))
  await viewer.button('Last page').click()
  await expect(viewer.cell(0, 0)).toHaveText('199900')
  await expect(viewer.pager.getByText('fetched')).toHaveText(/^([\d.]+ kB|[0-2](\.\d+)? MB) fetched$/)
})

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the form of a failed address, ${colorScheme} and narrow`, async ({ viewer, page, t }) => {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width: 400, height: 800 })
    await openAt(viewer, 'hf://datasets/owner/trips', (await startHub(t, {}, { isPrivate: true })).endpoint)
    await expect(viewer.button('Retry')).toBeVisible()
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([])
  })
}
