import { open, type Report } from 'parquet-floorplan'
import { ALIKE_COLUMNS, cutTrips, FLIPPED, flippedTrips, withoutFooter } from '../support/damage.ts'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { expected, fixture, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { expect, test } from './support/test.ts'
import { inMemory } from './support/viewer.ts'

const { rows } = expected('trips')
const [firstLost, endLost] = FLIPPED.rows

test('says what a file is if it is not Parquet, and then opens the next', async ({ viewer, page }) => {
  await viewer.choose(inMemory('model.parquet', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n'))
  await expect(page.getByRole('alert')).toContainText('This is not a Parquet file')
  await expect(page.getByRole('main')).toContainText('git lfs pull')
  await viewer.choose(inMemory('nothing.parquet', ''))
  await expect(page.getByRole('alert')).toContainText('There is nothing to read')
  await viewer.open(fixture(TRIPS))
})

test('finds a bad page by itself, and leads to its bytes and its rows', async ({ viewer, page }) => {
  await viewer.open(inMemory('flipped.parquet', flippedTrips()))
  await viewer.button('Health: Damaged').click()
  await expect(page.getByRole('listitem').filter({ hasText: /^Pages/ })).toContainText('Damaged')
  await expect(viewer.button('code 99.0%')).toBeVisible()
  await viewer.button(/^Bytes \d/).click()
  await expect(viewer.fact('Checksum')).toHaveText('fails')

  await viewer.tab('Health')
  await viewer.button('Rows 491–500').click()
  await expect(viewer.grid.getByRole('gridcell', { selected: true })).toHaveText('lost')
  await viewer.expectRows(
    rows.map((row, i) => (i >= firstLost && i < endLost ? row.with(FLIPPED.leaf, 'lost') : row)).slice(400, 500),
  )
  await expect(viewer.button('See what happened')).toBeVisible()
})

test('an export keeps partial rows, or says how many it left out', async ({ viewer, page }) => {
  await viewer.open(inMemory('flipped.parquet', flippedTrips()))
  await expect(viewer.button('Health: Damaged')).toBeVisible()
  await expect(async () => {
    await page.keyboard.press('Escape')
    await viewer.button('Export').click()
    await expect(page.getByLabel(/Keep partial rows/)).toBeChecked({ timeout: 1000 })
  }).toPass()
  await page.getByRole('dialog').getByText('Parquet', { exact: true }).click()
  await viewer.downloaded('Download')
  await expect(viewer.notices).toContainText('It leaves out 10 rows')
})

test('downloads a repaired file and the partial rows, and copies a report', async ({ viewer }) => {
  await viewer.open(inMemory('flipped.parquet', flippedTrips()))
  await viewer.tab('Health')
  const partial = await viewer.downloaded('Download CSV with partial rows')
  expect(partial.bytes.toString()).toMatch(/,_lost\n[^]*\n490,.*code/)

  const { name, bytes } = await viewer.downloaded('Download repaired file')
  expect(name).toBe('flipped-repaired.parquet')
  const table = await open(new Blob([new Uint8Array(bytes)]))
  expect(await table.rows()).toEqual(rows.toSpliced(firstLost, endLost - firstLost))
  table.close()

  const report = JSON.parse(await viewer.copied(() => viewer.button('Copy report').click())) as Report
  expect(report).toMatchObject({ verdict: 'damaged', findings: [{ cause: 'page-checksum', column: 'code' }] })
})

test('salvages a cut file, takes corrections to its guesses, and borrows a schema', async ({ viewer, page }) => {
  await viewer.open(inMemory('cut.parquet', cutTrips()))
  await expect(viewer.button('Health: Damaged')).toBeVisible()
  await viewer.expectColumn(
    4,
    rows.slice(0, 100).map((row) => row[4]),
  )

  await viewer.button('Correct them').click()
  await viewer.enter('Name of column 2', 'when')
  await expect(viewer.header('when')).toContainText('(guess)')
  await viewer.enter('Name of column 3', 'when')
  await expect(page.getByLabel('Name of column 3', { exact: true })).toHaveValue('column_3')
  await page.getByLabel('Type of column 1', { exact: true }).selectOption('double')
  await expect(viewer.cell(1, 0)).toHaveText('5e-324')

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    viewer.button('Add a healthy file with the same schema').click(),
  ])
  await chooser.setFiles(fixture('trips/snappy.parquet'))
  await viewer.button('Close the details').click()
  await viewer.expectRows(rows.slice(0, 100))
  await expect(viewer.button('Correct them')).toBeHidden()

  await viewer.button('Health: Damaged').click()
  await viewer.button('Remove the healthy file').click()
  await page.getByRole('tab', { name: 'Data', exact: true }).click()
  await expect(viewer.button('Correct them')).toBeVisible()
})

test('shows the first rows of each reading, and opens the one that is chosen', async ({ viewer, page, t }) => {
  await viewer.choose(inMemory('alike.parquet', withoutFooter(await writtenByDuckdb(t, ALIKE_COLUMNS))))
  const twoColumns = page.getByRole('listitem').filter({ hasText: '2 columns' })
  await expect(twoColumns.getByRole('cell')).toHaveCount(8)
  await twoColumns.getByRole('button').click()
  await expect(viewer.header('column_2')).toContainText('(guess)')

  await viewer.button('Correct them').click()
  await page.getByRole('spinbutton', { name: 'Number of columns' }).fill('1')
  await viewer.button('Read with this many columns').click()
  await expect(viewer.header('column_2')).toBeHidden()
})

test('a correction to a remote file costs no new download', async ({ viewer, page, t }) => {
  const headers = { 'access-control-allow-origin': '*', 'access-control-expose-headers': '*' }
  const { url, requests } = await host(t, (exchange) => sendRange(exchange, cutTrips(), { headers }))
  await page.evaluate((address) => (location.hash = `url=${address}`), url.href)
  await viewer.button('Correct them').click()
  await expect(viewer.cell(1, 0)).toHaveText('1')
  const before = requests.length
  await viewer.enter('Name of column 1', 'trip')
  await expect(viewer.header('trip')).toBeVisible()
  await expect(viewer.cell(1, 0)).toHaveText('1')
  expect(requests.length).toBe(before)
})

test('a link and a reload keep the names given to guessed columns', async ({ viewer, page }) => {
  await viewer.button(/^cut-off.parquet/).click()
  await viewer.button('Correct them').click()
  await viewer.enter('Name of column 1', 'trip')
  await expect(page).toHaveURL(/name1=trip/)
  await page.reload()
  await expect(viewer.header('trip')).toContainText('(guess)')
})

test('a file without checksums is not called verified', async ({ viewer, page }) => {
  await viewer.open(fixture('trips/snappy.parquet'))
  await viewer.button('Health: Decodes').click()
  await expect(page.getByRole('tabpanel')).toContainText('No page has a checksum')
})

for (const [name, health] of Object.entries({
  trips: 'Verified',
  catalog: 'Verified',
  'cut-off': 'Damaged',
  'bit-rot': 'Damaged',
})) {
  test(`the sample ${name} opens, and is ${health.toLowerCase()}`, async ({ viewer }) => {
    await viewer.button(new RegExp(`^${name}.parquet`)).click()
    await expect(viewer.cell(0, 0)).toHaveText(/100001|Triangle/)
    await expect(viewer.button(`Health: ${health}`)).toBeVisible()
  })
}

test('a README does not damage a folder, but an unreadable part shows in its anatomy', async ({ viewer, page, t }) => {
  const files = { 'README.md': '# Trips', 'a.parquet': fixtureBytes(TRIPS), 'b.parquet': fixtureBytes(TRIPS) }
  await viewer.openFolder(await temporaryFolder(t, files))
  await expect(viewer.button('Health: Verified')).toBeVisible()
  await viewer.openFolder(await temporaryFolder(t, { ...files, 'c.parquet': 'half a file' }))
  await viewer.button('Health: Damaged').click()
  await expect(page.locator('.anatomy').getByText('Missing')).toHaveCount(5)
})
