import type { Locator } from '@playwright/test'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { CORS } from './support/site.ts'
import { expect, test } from './support/test.ts'
import { inMemory } from './support/viewer.ts'

/** The share of a canvas that each colour has. */
const coloursOf = (canvas: Locator) =>
  canvas.evaluate((element: HTMLCanvasElement) => {
    const pixels = new Uint32Array(
      element.getContext('2d')!.getImageData(0, 0, element.width, element.height).data.buffer,
    )
    const shares: Record<number, number> = {}
    for (const pixel of pixels) shares[pixel] = (shares[pixel] ?? 0) + 1 / pixels.length
    return shares
  })

/** How much of a canvas has changed colour. */
const change = (before: Record<number, number>, after: Record<number, number>) =>
  Object.entries(before).reduce((sum, [colour, share]) => sum + Math.max(0, share - (after[Number(colour)] ?? 0)), 0)

test('what the page index skipped is shown without zooming, in every view and in words', async ({
  viewer,
  page,
  t,
}) => {
  // A remote file's pages are not fetched until the plan is zoomed.
  const { url } = await host(t, (exchange) => sendRange(exchange, fixtureBytes(TRIPS), { headers: CORS }))
  await viewer.enter('Address of a Parquet file', url.href)
  await viewer.tab('Layout')
  await expect(viewer.inspector).toContainText('Largest columns')
  const [plan, heat] = [
    page.getByRole('img', { name: /^Floor plan/ }),
    page.getByRole('img', { name: /^Size of each/ }),
  ]
  const planBefore = await coloursOf(plan)
  await viewer.button('Grid').click()
  await expect.poll(async () => Object.keys(await coloursOf(heat)).length).toBeGreaterThan(2)
  const heatBefore = await coloursOf(heat)

  await viewer.tab('Data')
  await viewer.enter('Filter', 'id IN (0, 250, 500, 750)')
  await viewer.button('See what was skipped').click()
  await expect(
    page.getByRole('grid', { name: 'Skipped row groups' }).getByText('76.0% skipped by page index'),
  ).toHaveCount(4)
  await expect.poll(async () => change(heatBefore, await coloursOf(heat))).toBeGreaterThan(0.1)
  await viewer.button('Plan').click()
  await expect.poll(async () => change(planBefore, await coloursOf(plan))).toBeGreaterThan(0.3)
  await viewer.button('Chunks').click()
  await expect(page.locator('.toolbar .tag')).toHaveText('76.0% skipped by page index')
})

test('in a folder the skips lead to a file that was read, beside the largest columns of all', async ({
  viewer,
  page,
}) => {
  await viewer.openFolder(fixture('hive/trips'))
  await viewer.enter('Filter', "depot = 'São Paulo'")
  await viewer.button('See what was skipped').click()
  await expect(page.getByLabel('File shown')).toHaveValue(/Paulo/)
  await expect(viewer.inspector).toContainText('It read 1 of 4 files.')
  await expect(viewer.inspector.locator('section', { hasText: 'Largest columns of all 4 files' })).toContainText('tip')
})

test('a plan of a thousand row groups shows its columns, and marks the one selected', async ({ viewer, page, t }) => {
  await page.setViewportSize({ width: 900, height: 640 })
  const columns = Array.from({ length: 12 }, (_, c) => `i * ${c + 1} % 64 AS c${c}`)
  const select = `SELECT ${columns.join()} FROM range(${956 * 2048}) t(i)`
  const file = await writtenByDuckdb(
    t,
    select,
    'ROW_GROUP_SIZE 2048, WRITE_BLOOM_FILTER false, COMPRESSION uncompressed',
  )
  const { url } = await host(t, (exchange) => sendRange(exchange, file, { headers: CORS }))
  await viewer.enter('Address of a Parquet file', url.href)
  await viewer.tab('Layout')
  await expect(viewer.inspector).toContainText('Largest columns')
  const plan = page.getByRole('img', { name: /^Floor plan/ })
  await expect
    .poll(async () => Object.values(await coloursOf(plan)).filter((share) => share > 0.01).length)
    .toBeGreaterThan(8)
  await viewer.inspector
    .getByRole('button', { name: /^c\d+ / })
    .first()
    .click()
  // The accent colour of the light theme, as the bytes of a pixel.
  await expect.poll(async () => (await coloursOf(plan))[0xffc2541b]).toBeGreaterThan(0.02)
})

test('Schema says how many row groups a filter reads, and the filter agrees', async ({ viewer, t }) => {
  const select = 'SELECT if(i = 5, 1e12::BIGINT, i * 7919 % 20480) AS shuffled FROM range(20480) t(i)'
  await viewer.open(inMemory('shuffled.parquet', await writtenByDuckdb(t, select, 'ROW_GROUP_SIZE 2048')))
  await viewer.tab('Schema')
  await expect(viewer.details).toContainText('reads 10 of 10 row groups')
  await expect(viewer.details.locator('.axis-ends > *')).toHaveText(['0', '1000000000000'])
  const filter = await viewer.details.locator('code').innerText()
  await viewer.tab('Data')
  await viewer.enter('Filter', filter)
  await expect(viewer.pager).toContainText('Read 10 of 10 row groups')
})
