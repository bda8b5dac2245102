import { writtenByDuckdb } from '../support/duckdb.ts'
import { blob, JPEG, NOISE, PNG, REPLY, WAV, writeValues, writeZoned } from '../support/values.ts'
import { expectNoViolation } from './support/axe.ts'
import { expect, test } from './support/test.ts'
import { inMemory } from './support/viewer.ts'

const [IMAGE, ALBUM, FILE, CHAT, EMBEDDING, SHAPE, LABEL, TAGS] = [1, 2, 3, 4, 5, 6, 7, 8]

test.use({ viewport: { width: 2400, height: 900 } })

test('the grid shows each value as what it is, and fetches nothing that a cell names', async ({ viewer, page, t }) => {
  const requests: string[] = []
  page.on('request', (request) => requests.push(request.url()))
  await viewer.open(inMemory('values.parquet', await writeValues(t)))
  await expect(viewer.cell(0, IMAGE).getByRole('img')).toHaveAccessibleName(`PNG, ${PNG.length} B, 24 × 16`)
  await expect(viewer.cell(0, ALBUM).getByRole('img')).toHaveCount(2)
  await viewer.expectColumn(FILE, ['WAV, 4.04 kB', 'Bytes, 300 B', '\\x00ff'])
  await expect(viewer.cell(0, CHAT)).toContainText('user Question 0 assistant Two things:↵1. <b>one</b>')
  await viewer.expectColumn(EMBEDDING, ['768 ×', '768 ×', '[0.0,0.84147096]'])
  await expect(viewer.cell(0, SHAPE).locator('.rings')).toHaveAttribute('d', 'M0 750 1000 750 1000 250 0 750z')
  await viewer.expectColumn(LABEL, ['-1', '0 cat', '1 dog'])
  await expect(viewer.cell(0, TAGS).locator('.class-label')).toHaveText(['1 PER', '0 O', '7'])
  await expect(viewer.header('id')).toContainText('int64 (index)')
  await expect(viewer.header('chat')).toContainText('length 2, no nulls')
  await expect(viewer.header('file').locator('.bin').last()).toHaveAttribute('title', /^Length 4044\n/)

  await viewer.chooseFromMenu(viewer.header('image'), 'Taller rows')
  await expect(viewer.cell(0, IMAGE).getByRole('img')).toHaveCSS('height', '129px')
  await viewer.cell(0, 0).dblclick()
  await viewer.button('Row').click()
  await expect(viewer.details.getByRole('img')).toHaveCount(3)
  await expect(viewer.details.locator('.conversation pre').last()).toHaveJSProperty('innerText', REPLY)
  await expect(viewer.details).not.toContainText('\\x')
  expect(requests.filter((url) => url.includes(':9/'))).toEqual([])
})

test('audio plays, and bytes download under the right extension', async ({ viewer, t }) => {
  await viewer.open(inMemory('values.parquet', await writeValues(t)))
  await viewer.cell(0, FILE).getByText('WAV').click()
  await expect(viewer.details.locator('audio')).toHaveJSProperty('duration', 0.5)
  expect(await viewer.downloaded('Download file-1.wav')).toEqual({ name: 'file-1.wav', bytes: WAV })
  await viewer.cell(1, FILE).click()
  expect(await viewer.downloaded('Download file-2.bin')).toEqual({ name: 'file-2.bin', bytes: NOISE })
  await viewer.cell(2, ALBUM).click()
  expect(await viewer.downloaded('Download album-3-2.jpg')).toEqual({ name: 'album-3-2.jpg', bytes: JPEG })
})

test('a video plays, and what does not decode says so', async ({ viewer, page, t }) => {
  const video = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 })
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' })
    const chunks: Blob[] = []
    recorder.ondataavailable = ({ data }) => chunks.push(data)
    recorder.start(50)
    for (let frame = 0; chunks.reduce((sum, { size }) => sum + size, 0) < 500; frame++) {
      canvas.getContext('2d')!.fillRect(frame % 64, 0, 1, 48)
      await new Promise(requestAnimationFrame)
    }
    await new Promise((resolve) => Object.assign(recorder, { onstop: resolve }).stop())
    return [...new Uint8Array(await new Blob(chunks).arrayBuffer())]
  })
  const cells = [Buffer.from(video), Buffer.concat([PNG.subarray(0, 8), NOISE])].map(blob)
  await viewer.open(inMemory('clips.parquet', await writtenByDuckdb(t, `SELECT unnest([${cells.join()}]) AS clip`)))
  await viewer.cell(0, 0).getByText('WebM').click()
  await expect(viewer.details.locator('video')).toHaveJSProperty('videoWidth', 64)
  await viewer.cell(1, 0).getByText('PNG').click()
  await expect(viewer.details).toContainText(/PNG, 308 B.*, which cannot be shown here/)
})

test('only the pictures in view are decoded, and only a few screens of them are kept', async ({ viewer, page, t }) => {
  await page.evaluate(() => {
    const counts = { decoded: 0, kept: 0 }
    const [decode, keep, drop] = [createImageBitmap, URL.createObjectURL.bind(URL), URL.revokeObjectURL.bind(URL)]
    const counted = <T>(name: keyof typeof counts, step: number, result: T) => {
      counts[name] += step
      return result
    }
    URL.createObjectURL = (object) => counted('kept', 1, keep(object))
    URL.revokeObjectURL = (address) => counted('kept', -1, drop(address))
    Object.assign(window, {
      counts,
      createImageBitmap: (source: Blob, options: ImageBitmapOptions) => counted('decoded', 1, decode(source, options)),
    })
  })
  const counts = () => page.evaluate<{ decoded: number; kept: number }>('counts')
  await viewer.open(
    inMemory('many.parquet', await writtenByDuckdb(t, `SELECT ${blob(JPEG)} AS photo FROM range(1000)`)),
  )
  await page.getByLabel('Rows a page').selectOption('1000')
  const pictureOf = (row: number) => viewer.grid.locator(`[aria-rowindex="${row + 2}"]`).getByRole('img')
  await expect(pictureOf(20)).toBeVisible()
  expect((await counts()).decoded).toBeLessThan(40)

  for (let row = 25; row < 1000; row += 25) {
    await viewer.grid.evaluate((grid, top) => grid.scrollTo(0, top), row * 26)
    await expect(pictureOf(row + 24)).toBeVisible()
  }
  const { decoded, kept } = await counts()
  expect([decoded, kept < 250]).toEqual([1000, true])
})

test.describe('in Kathmandu', () => {
  test.use({ timezoneId: 'Asia/Kathmandu' })

  test('times are shown in a chosen zone, and a menu filters by what is shown', async ({ viewer, page, t }) => {
    await viewer.open(inMemory('zoned.parquet', await writeZoned(t)))
    await viewer.expectColumn(1, ['2024-11-03 05:30:00.25Z', '2024-11-03 06:30:00.25Z', '1850-01-01 12:00:00Z'])
    await viewer.chooseFromMenu(viewer.header('seen'), 'Show times in America/New_York')
    const inNewYork = ['2024-11-03 01:30:00.25-04:00', '2024-11-03 01:30:00.25-05:00', '1850-01-01 07:04:00-04:56']
    for (const [row, time] of inNewYork.entries()) {
      await viewer.expectColumn(1, inNewYork)
      await viewer.chooseFromMenu(viewer.cell(row, 1), `Filter: = ${time}`)
      await expect(page.getByLabel('Filter', { exact: true })).toHaveValue(`seen = '${time}'`)
      await viewer.expectRows([[String(row), time]])
      await viewer.button('Clear the filter').click()
    }
    await viewer.button('Columns').click()
    await viewer.button('Local').click()
    await expect(viewer.cell(0, 1)).toHaveText('2024-11-03 11:15:00.25+05:45')
  })
})

test('a search goes to its first match, and shows one that is deep in a cell', async ({ viewer, page, t }) => {
  const fillers = Array.from({ length: 30 }, (_, i) => `repeat('x', 40) AS c${i}`)
  const select = `SELECT ${fillers.join()}, repeat('hay ', 1000) || 'Needle' || repeat(' hay', 1000) AS far`
  await viewer.open(inMemory('wide.parquet', await writtenByDuckdb(t, select)))
  await page.getByLabel('Search', { exact: true }).fill('needle')
  await expect(viewer.grid.locator('mark')).toBeInViewport({ ratio: 1 })
  await viewer.grid.locator('mark').dblclick()
  await expect(viewer.details.locator('mark')).toBeInViewport()
})

for (const [colorScheme, width] of [
  ['light', 2400],
  ['dark', 2400],
  ['dark', 400],
] as const) {
  test(`axe finds nothing among the values, in the ${colorScheme} theme at ${width} px`, async ({
    viewer,
    page,
    t,
  }) => {
    await page.emulateMedia({ colorScheme })
    await page.setViewportSize({ width, height: 900 })
    await viewer.open(inMemory('values.parquet', await writeValues(t)))
    await viewer.chooseFromMenu(viewer.header('id'), 'Pin column')
    await viewer.cell(0, IMAGE).getByRole('img').click()
    await viewer.button('Row').click()
    await expect(viewer.details.locator('.sketch')).toBeAttached()
    await expectNoViolation(page, 'Row')
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
  })
}
