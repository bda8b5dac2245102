import { writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, fixtureBytes, fixtureJson, TRIPS } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'
import { inMemory } from './support/viewer.ts'

interface Chunk {
  codec: string
  encodings: string[]
  compressedSize: number
  dataPageOffset: number
}

const { chunks } = fixtureJson<{ chunks: Chunk[] }>('trips/indexed.pyarrow.json')
const grouped = (number: number) => number.toLocaleString('en-US')

test.beforeEach(({ viewer }) => viewer.open(fixture(TRIPS)))

test('goes from a cell to its page, to its bytes, and back', async ({ viewer, page }) => {
  await viewer.enter('Go to row', '321')
  await viewer.cell(20, 4).dblclick()
  const code = await viewer.cell(20, 4).innerText()
  await viewer.button('Row group 1 › code › page 2').click()
  await expect(viewer.fact('Rows', viewer.inspector)).toHaveText('311–370')
  await expect(viewer.fact('Checksum')).toHaveText('matches')
  await expect(
    page.getByRole('grid', { name: 'Levels and values' }).getByRole('row', { selected: true }),
  ).toContainText(code)

  await viewer.button('num_values: 60').click()
  const hex = page.getByRole('region', { name: 'Bytes' })
  await expect(hex.getByRole('status')).toContainText('num_values 60')
  // A Thrift field header, and then 60 as a zigzag varint.
  await expect(hex.locator('.hex-bytes .cursor')).toHaveText('15')
  await hex.getByRole('group').press('ArrowRight')
  await expect(hex.locator('.hex-bytes .cursor')).toHaveText('78')

  await viewer.button('Show rows').click()
  await expect(viewer.grid.getByRole('gridcell', { selected: true })).toHaveText(code)
})

test("lists row groups and chunks with pyarrow's figures", async ({ viewer, page }) => {
  await viewer.tab('Layout')
  await viewer.button('Chunks').click()
  await viewer.button('Next row group').click()
  await page
    .getByRole('grid', { name: 'Column chunks' })
    .getByRole('row', { name: /^miles/ })
    .click()
  const chunk = chunks[12 + 6]
  await expect(viewer.fact('Codec')).toHaveText(chunk.codec)
  await expect(viewer.fact('Size', viewer.inspector)).toContainText(`${grouped(chunk.compressedSize)} B`)
  await expect(viewer.fact('Data at')).toHaveText(grouped(chunk.dataPageOffset))
  for (const encoding of chunk.encodings) await expect(viewer.fact('Encodings')).toContainText(encoding)

  await page
    .getByRole('grid', { name: 'Pages' })
    .getByRole('row', { name: /^2 data/ })
    .click()
  await viewer.button('Show rows').click()
  await expect(
    viewer.grid.getByRole('row').filter({ has: page.getByRole('gridcell', { selected: true }) }),
  ).toContainText('311')
})

test('goes to an offset, and names what is there', async ({ viewer, page }) => {
  await viewer.tab('Layout')
  await viewer.enter('Go to offset', `0x${chunks[25].dataPageOffset.toString(16)}`)
  await expect(page.getByRole('navigation', { name: 'Selection' })).toHaveText('FileRow group 2pickupPage 1')
  await viewer.enter('Go to offset', String(fixtureBytes(TRIPS).length - 4))
  await expect(viewer.inspector.getByRole('heading')).toHaveText('Magic')
  await expect(page.locator('.hex-text .cursor')).toHaveText('P')
})

test('the plan selects what is clicked, zooms down to pages, and takes each colouring', async ({ viewer, page }) => {
  await viewer.tab('Layout')
  await expect(viewer.inspector).toContainText('Largest columns')
  const plan = page.getByRole('img', { name: /^Floor plan/ })
  const picture = () => plan.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL())
  const seen = new Set<string>()
  for (const colouring of ['Kind', 'Encoding', 'Compression', 'Column']) {
    await page.getByLabel('Colour by').selectOption(colouring)
    seen.add(await picture())
  }
  expect(seen.size).toBe(4)

  const position = { x: 60, y: 50 }
  await plan.click({ position })
  await expect(page.getByRole('navigation', { name: 'Selection' })).toContainText('Row group 0')
  await expect(viewer.inspector.getByRole('heading').first()).toHaveText('Column chunk')
  await page.mouse.wheel(0, -600)
  await expect(page.locator('.plan-foot')).toContainText('4.5×')
  await expect(async () => {
    await plan.hover({ position })
    await expect(page.locator('.tip')).toContainText(/› (Dictionary|Page \d)/, { timeout: 200 })
  }).toPass()
  await page.keyboard.press('0')
  await expect(page.locator('.plan-foot')).toContainText('1.0×')
})

test('the heat map chooses a chunk by keyboard', async ({ viewer, page }) => {
  await viewer.tab('Layout')
  await expect(viewer.inspector).toContainText('Largest columns')
  await viewer.button('Grid').click()
  await page.getByLabel('Colour by').selectOption('Nulls')
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight'])
    await page.getByRole('img', { name: /^Nulls of each/ }).press(key)
  await expect(page.getByRole('navigation', { name: 'Selection' })).toHaveText('FileRow group 1pickup')
})

test('an offset from the gutter of the hex view is taken as hex', async ({ viewer, page }) => {
  await viewer.tab('Layout')
  const status = page.getByRole('region', { name: 'Bytes' }).getByRole('status')
  const copied = await page.locator('.hex-offset').nth(2).innerText()
  for (const [typed, offset] of [
    [copied, '32'],
    ['0100', '256'],
    ['1a0', '416'],
    ['100', '100'],
  ]) {
    await viewer.enter('Go to offset', typed)
    await expect(status).toContainText(new RegExp(`^${offset} `))
  }
})

test('Chunks keeps its column from one row group to the next', async ({ viewer, page }) => {
  await viewer.cell(0, 6).click()
  await viewer.tab('Layout')
  await expect(viewer.fact('Checksum')).toBeVisible()
  await viewer.button('Chunks').click()
  await viewer.button('Next row group').click()
  await expect(page.getByRole('navigation', { name: 'Selection' })).toHaveText('FileRow group 1miles')
})

test("a column's row groups show whole timestamps and their encoding", async ({ viewer, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 })
  await viewer.tab('Layout')
  await viewer.inspector.getByRole('button', { name: /^pickup/ }).click()
  const least = page.getByRole('gridcell', { name: '2024-01-01 00:00:08' })
  expect(await least.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0)
  await viewer.button('Encoding').click()
  await expect(page.getByRole('grid', { name: 'Chunks of the column' })).toContainText('dictionary')
})

test("a list cell's values are marked in its page", async ({ viewer, page, t }) => {
  await viewer.choose(
    inMemory('lists.parquet', await writtenByDuckdb(t, 'FROM (VALUES ([1, 2]), ([]), ([3, 4, 5]), ([6])) t(list)')),
  )
  await viewer.grid.getByText('[3,4,5]').click()
  await viewer.tab('Layout')
  const marked = page.getByRole('grid', { name: 'Levels and values' }).getByRole('row', { selected: true })
  await expect(marked.locator('.mono')).toHaveText(['3', '4', '5'])
})
