// Each feature as a user does it in the page, timed from the input event to the frame that shows the result.
import type { Page } from '@playwright/test'
import { EXPORTED, SEARCH, SORTED, TIPS } from './tasks.ts'

export type PageJob = (page: Page, path: string) => Promise<number>

/** The page shows `selector`, with text that matches if one is given, and none of `without`. */
interface Sight {
  selector: string
  text?: string
  without?: string
}

const PENDING = '[role=gridcell].pending, [role=grid][aria-busy=true]'
const ROWS: Sight = { selector: '[role=gridcell]', without: PENDING }
const SCANNED: Sight = { selector: '.pager-status', text: 'Read \\d', without: PENDING }
const CHECKED: Sight = { selector: '[aria-label^="Health: "]', text: 'Decodes|Verified' }
const HISTOGRAMS_MS = 2000
const rowsFrom = (row: number): Sight => ({ ...ROWS, selector: `[role=row][aria-rowindex="${row + 1}"]` })

/** Gives the time of the paint, and of the last input before it, on the page's clock. */
function watch({ selector, text = '', without }: Sight): Promise<{ input: number; paint: number }> {
  let input = 0
  for (const type of ['change', 'input', 'click', 'keydown']) {
    addEventListener(type, () => (input = performance.now()), true)
  }
  return (async () => {
    for (let isShown = false; !isShown;) {
      await new Promise(requestAnimationFrame)
      const found = document.querySelector(selector)
      isShown = !!found && new RegExp(text).test(found.textContent) && !(without && document.querySelector(without))
    }
    // A task that is queued from an animation frame runs after that frame is painted.
    await new Promise((resolve) => setTimeout(resolve))
    return { input, paint: performance.now() }
  })()
}

async function time(page: Page, act: () => Promise<unknown>, sight: Sight, from: 'input' | 'navigation' = 'input') {
  const [{ input, paint }] = await Promise.all([page.evaluate(watch, sight), act()])
  return from === 'input' ? paint - input : paint
}

const pick = (page: Page, path: string) => page.locator('input[type=file]').first().setInputFiles(path)
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const showTab = (page: Page, name: string) => page.getByRole('tab', { name }).click()

async function enter(page: Page, label: string, text: string): Promise<void> {
  const field = page.getByLabel(label, { exact: true })
  await field.fill(text)
  await field.press('Enter')
}

export const open: PageJob = (page, path) => time(page, () => pick(page, path), ROWS)
export const coldStart: PageJob = (page, path) => time(page, () => pick(page, path), ROWS, 'navigation')

const onceOpen =
  (job: (page: Page) => Promise<number>): PageJob =>
  (page, path) =>
    open(page, path).then(() => job(page))

/** Once the check and the histograms, which start by themselves, have ended. */
const onceIdle = (job: (page: Page) => Promise<number>): PageJob =>
  onceOpen(async (page) => {
    await page.evaluate(watch, CHECKED)
    await page.waitForTimeout(HISTOGRAMS_MS)
    return job(page)
  })

const turnPage = (page: Page) => time(page, () => press(page, 'Next page'), rowsFrom(101))
export const nextPage = onceIdle(turnPage)
export const nextPageWhileBusy = onceOpen(turnPage)

export const middlePage = onceOpen(async (page) => {
  const middle = Number(await page.getByRole('grid').getAttribute('aria-rowcount')) >> 1
  return time(page, () => enter(page, 'Go to row', String(middle)), rowsFrom(middle))
})

const narrow = (page: Page, label: string, text: string) => time(page, () => enter(page, label, text), SCANNED)
export const filter = onceOpen((page) => narrow(page, 'Filter', TIPS.sql))
export const search = onceOpen((page) => narrow(page, 'Search', SEARCH))

export const sort = onceOpen(async (page) => {
  await page.getByRole('grid').evaluate((grid) => grid.scrollTo(grid.scrollWidth, 0))
  const header = page.getByRole('columnheader').getByText(SORTED)
  const reordered = { ...ROWS, selector: '[aria-rowindex="2"] [role=rowheader]', text: '^(?!1$)\\d' }
  return time(page, () => header.click(), reordered)
})

export const check: PageJob = (page, path) => time(page, () => pick(page, path), CHECKED)

const tabSight = (name: string): Sight => ({
  selector: `[role=tabpanel][aria-labelledby=tab-${name}] > :not(.loading)`,
})

/** To its first drawing, with the check running. */
export const tab = (name: string) => onceOpen((page) => time(page, () => showTab(page, name), tabSight(name)))

const showWholeTab = (page: Page, name: string) =>
  time(page, () => showTab(page, name), { ...tabSight(name), without: '[role=tabpanel] .loading' })

export const wholeTab = (name: string) => onceIdle((page) => showWholeTab(page, name))

/** The mean time between frames while the wheel turns once in each: in to 400 times, and out again. */
async function meanFrame(canvas: Element): Promise<number> {
  const FRAMES = 120
  const { x, y, width, height } = canvas.getBoundingClientRect()
  const wheel = { clientX: x + width * 0.4, clientY: y + height * 0.4, bubbles: true, cancelable: true }
  const began = await new Promise(requestAnimationFrame)
  let now = began
  for (let frame = 0; frame < FRAMES; frame++) {
    canvas.dispatchEvent(new WheelEvent('wheel', { ...wheel, deltaY: frame < FRAMES / 2 ? -40 : 40 }))
    now = await new Promise(requestAnimationFrame)
  }
  return (now - began) / FRAMES
}

export const zoom = onceIdle((page) =>
  showWholeTab(page, 'Layout').then(() => page.locator('.plan canvas').evaluate(meanFrame)),
)

async function timeDownload(page: Page, button: string): Promise<number> {
  await page.getByRole('button', { name: button, exact: true }).first().waitFor()
  const began = performance.now()
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)])
  await download.path()
  return performance.now() - began
}

export const exported = (format: string) =>
  onceOpen(async (page) => {
    await narrow(page, 'Filter', EXPORTED)
    await press(page, 'Export')
    await page.getByRole('dialog').getByText(format, { exact: true }).click()
    return timeDownload(page, 'Download')
  })

export const repair = onceOpen(async (page) => {
  await showTab(page, 'Health')
  return timeDownload(page, 'Download repaired file')
})
