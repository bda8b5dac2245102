import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { cutTrips } from '../support/damage.ts'
import { FIREFOX, launchFirefox } from '../support/firefox.ts'
import { fixture, temporaryFile, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { listen } from '../support/host.ts'
import { PNG, writeValues } from '../support/values.ts'
import { siteHost, SUB_PATH } from './support/site.ts'
import { expect, test } from './support/test.ts'

test('the main path works in Firefox', async ({ t }) => {
  test.skip(!FIREFOX, 'Put Firefox on PATH, or name it in FIREFOX.')
  const browser = await launchFirefox()
  t.after(() => browser.close())
  const page = await browser.newPage()
  const errors: unknown[] = []
  page.on('pageerror', (error) => errors.push(error))
  const expectText = (selector: string, text: string) =>
    expect.poll(() => page.$$eval(selector, (found) => found[0]?.textContent ?? '')).toContain(text)
  const open = async (path: string) => (await page.waitForSelector('input[type=file]'))?.uploadFile(path)

  await page.goto((await listen(t, siteHost())) + SUB_PATH)
  await open(fixture(TRIPS))
  await expectText('[role=rowgroup]', 'T-1074e')
  await page.click('[aria-label="Last page"]')
  await expectText('[role=gridcell]', '900')
  await page.type('[aria-label=Filter]', 'id between 300 and 309\n')
  await expectText('.pager', 'Read 1 of 4 row groups')
  await expectText('[role=gridcell]', '300')
  await page.click('[role=gridcell]')
  for (const [tab, text] of Object.entries({
    Layout: 'Levels and values',
    Schema: 'In Arrow',
    Health: 'Every page has a checksum',
    Metadata: 'Arrow type',
  })) {
    await page.click(`#tab-${tab}`)
    await expectText('[role=tabpanel]', text)
  }

  await open(await temporaryFile(t, cutTrips()))
  await expectText('.header', 'Damaged')
  await expectText('[role=rowgroup]', 'T-1074e')
  expect(errors).toEqual([])
})

test('pictures, copying and downloading work in Firefox', async ({ t }) => {
  test.skip(!FIREFOX, 'Put Firefox on PATH, or name it in FIREFOX.')
  const downloads = await temporaryFolder(t)
  const browser = await launchFirefox({
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
    'browser.download.alwaysOpenPanel': false,
  })
  t.after(() => browser.close())
  const page = await browser.newPage()
  const click = (selector: string) => page.locator(selector).click()
  const pressWithControl = async (key: 'c' | 'v') => {
    await page.keyboard.down('Control')
    await page.keyboard.press(key)
    await page.keyboard.up('Control')
  }
  const downloaded = async (name: string) =>
    (await readdir(downloads)).includes(name) ? readFile(join(downloads, name)) : Buffer.of()

  await page.goto((await listen(t, siteHost())) + SUB_PATH)
  await (await page.waitForSelector('input[type=file]'))?.uploadFile(await temporaryFile(t, await writeValues(t)))
  await click('.thumbnail')
  await click('[aria-label="Download image-1.png"]')
  await expect.poll(() => downloaded('image-1.png')).toEqual(PNG)
  await click('[aria-keyshortcuts=e]')
  await click('dialog .primary')
  await expect.poll(async () => String(await downloaded('data-export.csv'))).toMatch(/^id,image,[^]*Question 2/)

  await click('[aria-rowindex="4"] [aria-colindex="3"]')
  await pressWithControl('c')
  await page.waitForSelector('::-p-text(Copied 1 cell)')
  await click('[aria-label=Filter]')
  await pressWithControl('v')
  await expect
    .poll(() => page.$eval('input[aria-label=Filter]', ({ value }) => value))
    .toBe('{"bytes":null,"path":"http://127.0.0.1:9/2"}')
})
