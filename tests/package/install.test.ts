import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { after, test, type TestContext } from 'node:test'
import send from 'send'
import { build, createLogger, createServer } from 'vite'
import { launchChromium } from '../support/chromium.ts'
import { fixture, fixtureBytes, ROOT, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { listen } from '../support/host.ts'
import { runScript, startViewer, succeed } from '../support/process.ts'

const browser = await launchChromium()
after(() => browser.close())

const counting = (from: string, source: string) => `
  import { open } from '${from}'
  const count = await (await open(${source})).count({ filter: 'id < 7' })`
const app = (from: string) => `${counting(from, `new URL('/trips.parquet', location.href)`)}
  document.body.append(count, ' rows')`
const html = (script: string) => `<!doctype html><body><script type="module" src="${script}"></script>`

/** A project outside the checkout, with the package installed from `origin`. */
async function projectWith(t: TestContext, origin: string): Promise<string> {
  const cwd = await temporaryFolder(t, {
    'package.json': '{ "private": true, "type": "module" }',
    'index.html': html('bundled.js'),
    'bundled.js': app('parquet-floorplan'),
    'plain.html': html('plain.js'),
    'plain.js': app('./node_modules/parquet-floorplan/dist/lib/index.js'),
    'trips.parquet': fixtureBytes(TRIPS),
    'public/trips.parquet': fixtureBytes(TRIPS),
  })
  await succeed('npm', ['install', '--prefer-offline', origin], { cwd })
  return cwd
}

async function shows(address: string, text: string): Promise<void> {
  const page = await browser.newPage()
  const failed = new Promise((_, reject) => page.on('pageerror', reject))
  await page.goto(address)
  await Promise.race([page.getByText(text).first().waitFor(), failed])
  await page.close()
}

const serveFolder = (t: TestContext, root: string) =>
  listen(t, (request, response) => send(request, request.url ?? '', { root }).pipe(response))

async function runsEverywhere(t: TestContext, cwd: string): Promise<void> {
  const command = join(cwd, 'node_modules/.bin/floorplan')
  await t.test('the library runs in Node', async () => {
    const script = `${counting('parquet-floorplan', "'trips.parquet'")}\nconsole.log(count)`
    assert.equal(await runScript(script, [], { cwd }), '7\n')
  })
  await t.test('the command runs', async () => {
    assert.match(await succeed(command, ['check', 'trips.parquet'], { cwd }), /^ok: /)
  })
  await t.test('the viewer shows the file that it is given', async (t) => {
    await shows(await startViewer(t, [fixture(TRIPS)], { command }), 'T-1074e')
  })
}

test('installed from its tarball', async (t) => {
  const folder = await temporaryFolder(t)
  const packed = await succeed('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder])
  const root = await projectWith(t, join(folder, packed.trim().split('\n').at(-1) ?? ''))
  await runsEverywhere(t, root)

  await t.test('its types are whole, and need no others', async () => {
    const check = `${counting('parquet-floorplan', "''")}\n// @ts-expect-error\ncount.trim()`
    await writeFile(join(root, 'typed.ts'), check)
    await succeed(join(ROOT, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', '--module', 'nodenext', 'typed.ts'], {
      cwd: root,
    })
  })

  await t.test('a page imports it as it stands', async (t) => {
    await shows(`${await serveFolder(t, root)}/plain.html`, '7 rows')
  })

  await t.test('Vite builds an app with it, without a warning', async (t) => {
    const warnings: string[] = []
    const warn = (message: string) => void warnings.push(message)
    await build({ root, logLevel: 'warn', customLogger: { ...createLogger('silent'), warn, warnOnce: warn } })
    assert.deepEqual(warnings, [])
    await shows(await serveFolder(t, join(root, 'dist')), '7 rows')
  })

  await t.test("Vite's development server runs that app", async (t) => {
    const server = await createServer({ root, logLevel: 'warn', server: { host: '127.0.0.1' } })
    t.after(() => server.close())
    await shows((await server.listen()).resolvedUrls?.local[0] ?? '', '7 rows')
  })
})

test('installed from a git URL, which builds it from nothing but its sources', async (t) => {
  const cwd = await temporaryFolder(t)
  const listed = await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const path of listed.split('\0')) {
    if (path && existsSync(join(ROOT, path))) await cp(join(ROOT, path), join(cwd, path))
  }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false']
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '--message', 'Sources']]) {
    await succeed('git', args, { cwd })
  }
  await runsEverywhere(t, await projectWith(t, `git+file://${cwd}`))
})
