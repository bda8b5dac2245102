import { cutTrips } from '../support/damage.ts'
import { FIREFOX, launchFirefox } from '../support/firefox.ts'
import { fixture, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { listen } from '../support/host.ts'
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
    Schema: 'Int64',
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
