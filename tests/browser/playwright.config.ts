import { defineConfig } from '@playwright/test'
import { chromiumOptions } from '../support/chromium.ts'

export default defineConfig({
  outputDir: '../../test-results',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  // Far beyond any test's need: these only turn a hang into a failure.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 1800, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    actionTimeout: 20_000,
  },
})
