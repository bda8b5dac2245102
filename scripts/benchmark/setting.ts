import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import type { Browser, Page } from '@playwright/test'
import { build } from 'rolldown'
import send from 'send'
import { launchChromium } from '../../tests/support/chromium.ts'
import type { Sample } from './sample.ts'
import { LATENCY_MS } from './tasks.ts'

export interface Options {
  data: string
  /** Holds lib, cli and site. */
  dist: string
  seed: string
  scale: string
  runs: number
  only: RegExp
  engines: string[]
  timeLimitMs: number
}

const HERE = import.meta.dirname

/** What every sample needs: the files, a server and a browser. */
export class Setting {
  readonly options: Options
  readonly scratch = mkdtempSync(join(tmpdir(), 'floorplan-bench-'))
  private readonly server = createServer((request, response) => void this.respond(request, response))
  browser!: Browser
  /** Of the files at URLs. */
  bytesServed = 0

  constructor(options: Options) {
    this.options = options
  }

  async start(): Promise<void> {
    const engines = ['hyparquet', 'parquet-wasm', 'duckdb-wasm', 'floorplan', 'library-features']
    const input = engines.map((name) => join(HERE, `engines/${name}.ts`))
    await build({ input, platform: 'browser', logLevel: 'silent', output: { dir: join(this.scratch, 'engines') } })
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    this.browser = await launchChromium()
  }

  async stop(): Promise<void> {
    await this.browser.close()
    this.server.close().closeAllConnections()
    rmSync(this.scratch, { recursive: true })
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`
  }

  /** Writes the file or folder first, if no earlier run has. */
  pathOf(name: string): string {
    const { data, seed, scale } = this.options
    const path = join(data, `${name}.parquet`)
    const args = ['-B', join(HERE, 'write_file.py'), path, '--seed', seed, '--scale', scale]
    if (!existsSync(path)) execFileSync(process.env.WRITERS_PYTHON ?? 'python', args, { stdio: 'inherit' })
    return path
  }

  filesOf(name: string): string[] {
    const path = this.pathOf(name)
    return statSync(path).isFile() ? [path] : readdirSync(path).map((part) => join(path, part))
  }

  /** Runs `job` in a new page, with an empty cache and a process of its own. */
  async inPage(job: (page: Page) => Promise<Sample>, timeLimitMs = this.options.timeLimitMs): Promise<Sample> {
    const page = await this.browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
    page.setDefaultTimeout(timeLimitMs)
    try {
      const late = delay<Sample>(timeLimitMs, { failed: 'timeout' }, { ref: false })
      return { ...(await Promise.race([job(page), late])), peakBytes: await this.peakOfPage() }
    } finally {
      await page.close()
    }
  }

  private async renderers() {
    const session = await this.browser.newBrowserCDPSession()
    const { processInfo } = await session.send('SystemInfo.getProcessInfo')
    await session.detach()
    return processInfo.filter(({ type }) => type === 'renderer')
  }

  /** Workers included. */
  async cpuSecondsOfPage(): Promise<number> {
    return Math.max(...(await this.renderers()).map(({ cpuTime }) => cpuTime))
  }

  /** The most that the page's process has held, workers and Chromium's own share included. Only Linux tells. */
  private async peakOfPage(): Promise<number> {
    const renderers = await this.renderers()
    const statuses = await Promise.all(
      renderers.map(({ id }) => readFile(`/proc/${id}/status`, 'utf8').catch(() => '')),
    )
    return Math.max(0, ...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1024))
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const roots: Record<string, string | undefined> = {
      dist: this.options.dist,
      engines: join(this.scratch, 'engines'),
      peers: join(HERE, 'node_modules'),
      remote: this.options.data,
    }
    const [, folder = '', path = ''] = /^\/(\w+)(\/[^?]*)/.exec(request.url ?? '') ?? []
    if (folder === 'remote') {
      await delay(LATENCY_MS)
      const { socket } = request
      const before = socket.bytesWritten
      response.on('close', () => (this.bytesServed += socket.bytesWritten - before))
    }
    const root = roots[folder]
    if (root) send(request, path, { root }).pipe(response)
    else response.setHeader('content-type', 'text/html').end('<input type=file multiple>')
  }
}
