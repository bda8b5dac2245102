import { readFile } from 'node:fs/promises'
import type { TestContext } from 'node:test'
import { writeLarge } from '../support/duckdb.ts'
import { fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { type Exchange, host, sendRange } from '../support/host.ts'
import { CORS } from './support/site.ts'
import { expect, test } from './support/test.ts'
import type { Viewer } from './support/viewer.ts'

/** Opens a file from a host that can be told what to do with requests for the file's later row groups. */
async function openHosted(viewer: Viewer, t: TestContext) {
  const file = await readFile(await writeLarge(t, 200_000))
  const send = (exchange: Exchange) => sendRange(exchange, file, { headers: CORS })
  const control = { send, later: send }
  const { url } = await host(t, (exchange) => {
    const start = Number(/\d+/.exec(exchange.request.headers.range ?? '0')?.[0])
    return start > file.length / 2 ? control.later(exchange) : send(exchange)
  })
  await viewer.enter('Address of a Parquet file', url.href)
  await expect(viewer.cell(0, 0)).toHaveText('0')
  return control
}

test('a scan shows its first matches while it runs, and can be cancelled and run again', async ({
  viewer,
  page,
  t,
}) => {
  const control = await openHosted(viewer, t)
  const held: Exchange[] = []
  control.later = (exchange) => void held.push(exchange)
  await viewer.enter('Filter', "hash LIKE 'cfcd2084%' OR scattered = 192081")
  await expect(viewer.pager).toContainText('1 so far')
  await viewer.expectColumn(0, ['0'])
  await expect(page.getByRole('progressbar', { name: 'Scanning' })).toBeVisible()

  await viewer.button('Cancel').click()
  await expect(viewer.pager).toContainText('Scan cancelled')
  control.later = control.send
  held.forEach(control.send)
  await viewer.button('Run again').click()
  await viewer.expectColumn(0, ['0', '199999'])
})

test('workers that run out of memory give a message, and are replaced', async ({ viewer, page, t }) => {
  const control = await openHosted(viewer, t)
  const held: Exchange[] = []
  control.later = (exchange) => void held.push(exchange)
  await viewer.enter('Filter', 'scattered = 192081')
  await expect.poll(() => held.length).toBeGreaterThan(0)
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      Uint8Array.prototype.set = () => {
        throw new RangeError('Out of memory')
      }
    })
  }
  control.later = control.send
  held.forEach(control.send)
  await expect(page.getByRole('alert')).toContainText('A worker stopped (RangeError: Out of memory)')

  // A worker that was idle fails only when it is next used.
  let least = 0
  await expect(async () => {
    await viewer.enter('Filter', `scattered = 192081 AND id > ${least++}`)
    await expect(viewer.cell(0, 0)).toHaveText('199999', { timeout: 2000 })
  }).toPass()
})

test('an export that fails or is cancelled downloads nothing', async ({ viewer, page, t }) => {
  const control = await openHosted(viewer, t)
  const downloads: unknown[] = []
  page.on('download', (download) => downloads.push(download))
  const startExport = async () => {
    await viewer.button('Export').click()
    await viewer.button('Download').click()
  }

  control.later = ({ response }) => void response.writeHead(404, CORS).end()
  await startExport()
  await expect(viewer.notices).toContainText('data-export.csv was not saved')
  await viewer.button('Dismiss').click()

  control.later = () => {}
  await startExport()
  await expect(viewer.notices.getByRole('progressbar')).toBeVisible()
  await viewer.button('Cancel').click()
  await expect(viewer.notices).toBeEmpty()
  expect(downloads).toEqual([])
})

test('an export goes on after another file is opened', async ({ viewer, page, t }) => {
  const control = await openHosted(viewer, t)
  const held: Exchange[] = []
  control.later = (exchange) => void held.push(exchange)
  await viewer.button('Export').click()
  await viewer.button('Download').click()
  await expect.poll(() => held.length).toBeGreaterThan(0)
  await viewer.choose(fixture(TRIPS))
  await expect(viewer.header('pickup')).toBeVisible()

  const download = page.waitForEvent('download')
  control.later = control.send
  held.forEach(control.send)
  expect((await readFile(await (await download).path(), 'utf8')).split('\n')).toHaveLength(200_002)
})

test('a filter runs again when the check finds that it trusted wrong statistics', async ({ viewer, page, t }) => {
  // The file's last two mentions of 999 are the last row group's `max_value` and `max` of id.
  const file = fixtureBytes('trips/snappy.parquet')
  const largest = Buffer.from(new BigInt64Array([999n]).buffer)
  for (let mention = 0; mention < 2; mention++) file.writeBigInt64LE(800n, file.lastIndexOf(largest))
  const { url } = await host(t, (exchange) => sendRange(exchange, file, { headers: CORS }))

  await viewer.enter('Address of a Parquet file', url.href)
  await viewer.enter('Filter', 'id = 900')
  await expect(viewer.pager).toContainText('Read 0 of 4 row groups')
  await viewer.tab('Health')
  await viewer.button('Check every page').click()
  await expect(viewer.button('Health: 1 warning')).toBeVisible()
  await viewer.tab('Data')
  await viewer.expectColumn(0, ['900'])

  await viewer.cell(0, 0).click()
  await viewer.tab('Layout')
  await viewer.button('Chunks').click()
  await expect(page.getByRole('grid', { name: 'Column chunks' }).getByText('Not trusted')).toHaveCount(2)
})
