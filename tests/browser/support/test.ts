import type { TestContext } from 'node:test'
import { test as base, expect } from '@playwright/test'
import { listen } from '../../support/host.ts'
import { siteHost, SUB_PATH } from './site.ts'
import { Viewer } from './viewer.ts'

export { expect }

interface Fixtures {
  /** What the helpers in `tests/support` take to clean up after a test. */
  t: TestContext
  /** The start screen, under a sub-path and the shipped policy. Any uncaught error or breach of the policy fails the test. */
  viewer: Viewer
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  t: async ({}, use) => {
    const cleanUps: (() => unknown)[] = []
    await use({ after: (cleanUp: () => unknown) => void cleanUps.push(cleanUp) } as TestContext)
    for (const cleanUp of cleanUps) await cleanUp()
  },
  viewer: async ({ page, t }, use) => {
    const problems: string[] = []
    page.on('pageerror', (error) => problems.push(error.message))
    page.on(
      'console',
      (message) =>
        /Content Security Policy/.test(message.text()) &&
        problems.push(`${message.text()} ${JSON.stringify(message.location())}`),
    )
    const viewer = new Viewer(page)
    await page.goto((await listen(t, siteHost())) + SUB_PATH)
    await use(viewer)
    expect(problems).toEqual([])
  },
})
