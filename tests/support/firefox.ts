import { execSync } from 'node:child_process'
import { type Browser, launch } from 'puppeteer-core'

/** Empty where there is none. */
export const FIREFOX =
  process.env.FIREFOX ?? execSync('command -v firefox-esr || command -v firefox || true', { encoding: 'utf8' }).trim()

/** Playwright drives only its own build of Firefox, so this goes through WebDriver BiDi. */
export function launchFirefox(preferences: Record<string, unknown> = {}): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath: FIREFOX,
    defaultViewport: { width: 1280, height: 800 },
    // Every name resolves to loopback, so that the browser's own services reach nothing.
    extraPrefsFirefox: { 'network.dns.forceResolve': '127.0.0.1', 'network.proxy.type': 0, ...preferences },
  })
}
