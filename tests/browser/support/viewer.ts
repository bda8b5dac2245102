import { readFile } from 'node:fs/promises'
import { expect, type Locator, type Page } from '@playwright/test'
import type { Row } from '../../support/fixtures.ts'

type Upload = Parameters<Locator['setInputFiles']>[0]

export const inMemory = (name: string, content: Uint8Array | string) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
})

/** The page, as a user works it. */
export class Viewer {
  readonly page: Page
  readonly grid: Locator
  readonly pager: Locator
  readonly details: Locator
  readonly inspector: Locator
  readonly notices: Locator

  constructor(page: Page) {
    this.page = page
    // Listening from the start, since a dialog that opens before Playwright has asked for it is missed.
    page.on('filechooser', () => {})
    this.grid = page.getByRole('grid', { name: 'Rows', exact: true })
    this.pager = page.locator('.pager')
    this.details = page.getByRole('complementary', { name: /details/i })
    this.inspector = page.getByRole('complementary', { name: 'Inspector' })
    this.notices = page.getByRole('complementary', { name: 'Notices' })
  }

  choose(files: Upload): Promise<void> {
    return this.page.locator('input[type=file]').first().setInputFiles(files)
  }

  async open(files: Upload): Promise<void> {
    await this.choose(files)
    await expect(this.grid.getByRole('rowheader', { name: '1', exact: true })).toBeVisible()
  }

  openFolder(path: string): Promise<void> {
    return this.page.locator('input[webkitdirectory]').setInputFiles(path)
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole('tab', { name, exact: true }).click()
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true })
  }

  async enter(field: string, text: string): Promise<void> {
    const input = this.page.getByLabel(field, { exact: true })
    await input.fill(text)
    await input.press('Enter')
  }

  header(name: string): Locator {
    return this.grid.getByRole('columnheader').filter({ has: this.page.getByText(name, { exact: true }) })
  }

  /** By position on the page, from 0. */
  cell(row: number, column: number): Locator {
    return this.grid
      .getByRole('row')
      .nth(row + 1)
      .getByRole('gridcell')
      .nth(column)
  }

  /** The value beside a name in a list of facts. */
  fact(name: string, within: Locator | Page = this.page): Locator {
    return within
      .locator('dl > div')
      .filter({ has: this.page.getByRole('term').getByText(name, { exact: true }) })
      .getByRole('definition')
  }

  /** The cells drawn, with null for a null and `lost` for a lost cell. */
  rows(): Promise<Row[]> {
    return this.grid.evaluate((grid) =>
      [...grid.querySelectorAll('[role=rowgroup] [role=row]')].map((row) =>
        [...row.querySelectorAll('[role=gridcell]')].map((cell) =>
          cell.querySelector('.null') ? null : cell.textContent,
        ),
      ),
    )
  }

  async expectRows(rows: Row[]): Promise<void> {
    await expect
      .poll(() => this.rows())
      .toEqual(rows.map((row) => row.map((cell) => cell?.replace(/\r\n?|\n/g, '↵') ?? null)))
  }

  async expectColumn(column: number, cells: Row): Promise<void> {
    await expect.poll(async () => (await this.rows()).map((row) => row[column])).toEqual(cells)
  }

  async chooseFromMenu(target: Locator, item: string): Promise<void> {
    await target.click({ button: 'right' })
    await this.page.getByRole('menuitem', { name: item, exact: true }).click()
  }

  /** What `action` put on the clipboard. */
  async copied(action: () => Promise<void>): Promise<string> {
    // The clipboard belongs to the whole browser, but each test's browser runs one test at a time.
    await this.page.evaluate(() => navigator.clipboard.writeText(''))
    await action()
    const read = () => this.page.evaluate(() => navigator.clipboard.readText())
    await expect.poll(read).not.toBe('')
    return read()
  }

  async downloaded(button: string): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()])
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) }
  }
}
