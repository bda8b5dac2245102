import { flippedTrips } from '../support/damage.ts'
import { expected, fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { expectNoViolation } from './support/axe.ts'
import { expect, test } from './support/test.ts'
import { inMemory, type Viewer } from './support/viewer.ts'

/** Each tab, and something that it shows last. */
const TABS = {
  Query: 'Or start from one of these',
  Schema: 'What did the shrinking',
  Layout: /Bytes by kind|Levels and values/,
  Health: 'Copy report',
  Metadata: 'Arrow type',
  Data: 'Export',
}

async function visitTabs(viewer: Viewer, look: (tab: string) => Promise<void>): Promise<void> {
  for (const [tab, lastShown] of Object.entries(TABS)) {
    await viewer.tab(tab)
    await expect(viewer.page.getByText(lastShown)).toBeAttached()
    await look(tab)
  }
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme, viewport: { width: 1280, height: 720 } })

    test('axe finds nothing on any tab', async ({ viewer, page }) => {
      await expectNoViolation(page, 'Start')
      await viewer.open(inMemory('flipped.parquet', flippedTrips()))
      await page.getByLabel('Rows a page').selectOption('25')
      await viewer.button('Health: Damaged').click()
      await viewer.button('Rows 491–500').click()
      await viewer.cell(0, 1).dblclick()
      await visitTabs(viewer, (tab) => expectNoViolation(page, tab))
    })

    test('axe finds nothing in a folder, a dialog or a failure', async ({ viewer, page }) => {
      await viewer.openFolder(fixture('hive/trips'))
      await page.getByLabel('Rows a page').selectOption('25')
      for (const button of ['Columns', 'Export', 'Keyboard shortcuts']) {
        await viewer.button(button).click()
        await expect(page.getByRole('dialog')).toBeVisible()
        await expectNoViolation(page, button)
        await page.keyboard.press('Escape')
      }
      await viewer.tab('Files')
      await expect(viewer.button('Open alone')).toBeVisible()
      await expectNoViolation(page, 'Files')
      await viewer.choose(fixture('encrypted/gcm.parquet'))
      await expect(viewer.button('Unlock')).toBeVisible()
      await expectNoViolation(page, 'Keys')
    })
  })
}

test('the theme can be changed, and is remembered', async ({ viewer, page }) => {
  await viewer.button('Use the dark theme').click()
  await page.reload()
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(13, 24, 41)')
})

test('every tab fits 400 px', async ({ viewer, page }) => {
  await page.setViewportSize({ width: 400, height: 800 })
  await viewer.open(fixture(TRIPS))
  await visitTabs(viewer, async (tab) => {
    const overflowing = await page.$$eval('html, .sheet, .split, .toolbar, .header', (all) =>
      all.filter((box) => box.scrollWidth > 400).map((box) => box.getAttribute('class')),
    )
    expect(overflowing, tab).toEqual([])
  })
})

test('the main path needs only the keyboard', async ({ viewer, page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('o')])
  await chooser.setFiles(fixture(TRIPS))
  await expect(viewer.cell(0, 0)).toHaveText('0')
  await press(']', 'f')
  await expect(viewer.cell(0, 0)).toHaveText('100')
  await page.keyboard.type('id < 50\n')
  await expect(viewer.pager).toContainText('of 50')

  await press('Escape', 'ArrowDown', 'ArrowUp', 'm', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter')
  await expect(viewer.cell(0, 0)).toHaveText('49')
  await press('ArrowDown', 'Enter')
  await expect(viewer.details.getByRole('heading').first()).toHaveText('Row 50')
  await press('4')
  await expect(viewer.fact('Rows', viewer.inspector)).toHaveText('1–60')
  await press('ArrowRight')
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Health')
  await press('?')
  await expect(page.getByRole('dialog')).toContainText('Previous and next page')
})

test("markup in names, values, metadata and the file's name stays text", async ({ viewer, page }) => {
  const name = '<img src=x onerror=alert(1)>.parquet'
  const { columns, rows } = expected('markup')
  await viewer.open(inMemory(name, fixtureBytes('markup/pyarrow.parquet')))
  await viewer.expectRows(rows)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name)
  await viewer.cell(0, 0).dblclick()
  await visitTabs(viewer, async (tab) => {
    if (tab !== 'Health' && tab !== 'Query') await expect(page.getByRole('tabpanel')).toContainText(columns[0])
    await expect(page.locator('body :is(img[src=x], script, b)')).toHaveCount(0)
  })
})
