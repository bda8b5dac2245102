import { expected, fixture, fixtureBytes, keysOf, temporaryFolder } from '../support/fixtures.ts'
import { expect, test } from './support/test.ts'

const rows = expected('encrypted').rows.slice(0, 100)

test('asks for the footer key, refuses a wrong one, and then asks for the columns', async ({ viewer, page }) => {
  const { footer = '', columns = {} } = keysOf('encrypted/gcm.parquet') ?? {}
  await viewer.choose(fixture('encrypted/gcm.parquet'))
  await expect(page.getByRole('heading', { name: 'This file is encrypted' })).toBeVisible()
  const unlock = async (label: string, key: string) => {
    await page.getByLabel(label).fill(key)
    await viewer.button('Unlock').click()
  }
  await unlock('Footer key', 'abcd')
  await expect(page.getByText('An AES key has 16, 24 or 32 bytes. As hex, this has 2.')).toBeVisible()
  await unlock('Footer key', '00'.repeat(16))
  await expect(page.getByText('The last one given was wrong.')).toBeVisible()
  await unlock('Footer key', footer)

  await viewer.button('Enter keys').click()
  await viewer.button('base64').click()
  await page.getByLabel('Key of column code').fill(Buffer.from(columns.code, 'hex').toString('base64'))
  await unlock('Key of column fare', Buffer.from(columns.fare, 'hex').toString('base64'))
  await viewer.expectRows(rows)
  await expect(page.getByRole('dialog')).toBeHidden()

  const { cookies, origins } = await page.context().storageState({ indexedDB: true })
  expect([cookies, origins, await page.evaluate(() => sessionStorage.length + location.hash)]).toEqual([[], [], '0'])
})

test('shows plaintext columns without a key, and does not call the file damaged', async ({ viewer, page }) => {
  await viewer.open(fixture('encrypted/plaintext-footer.parquet'))
  await viewer.expectRows(rows.map(([id, city]) => [id, city, 'encrypted', 'encrypted']))
  await viewer.tab('Health')
  await expect(viewer.button('Copy report')).toBeVisible()
  await expect(viewer.button('Health: Needs keys')).toBeVisible()
  await expect(page.locator('.tone-damage')).toHaveCount(0)
})

test("Health takes keys, and each of a folder's files may have its own", async ({ viewer, page, t }) => {
  const names = ['encrypted/gcm.parquet', 'encrypted/ctr.parquet']
  const [first, second] = names.map((name) => keysOf(name)!)
  await viewer.openFolder(await temporaryFolder(t, Object.fromEntries(names.map((name) => [name, fixtureBytes(name)]))))
  const unlock = async (keys: Record<string, string>) => {
    for (const [label, key] of Object.entries(keys)) await page.getByLabel(label).fill(key)
    await viewer.button('Unlock').click()
  }
  await unlock({ 'Footer key': first.footer! })
  await viewer.tab('Health')
  await expect(page.getByText('None given so far fits the files that are still locked.')).toBeVisible()
  await unlock({ 'Footer key': second.footer! })
  await expect(viewer.fact('Rows')).toHaveText(String(2 * expected('encrypted').rows.length))
  await expect(page.getByLabel('Footer key')).toBeHidden()
})
