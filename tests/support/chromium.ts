import { execSync } from 'node:child_process'
import { type Browser, chromium } from '@playwright/test'

/** The system's Chromium, which can reach loopback only. */
export const chromiumOptions = (...flags: string[]) => ({
  executablePath: process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim(),
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-quic', ...flags],
})

export const launchChromium = (...flags: string[]): Promise<Browser> => chromium.launch(chromiumOptions(...flags))
