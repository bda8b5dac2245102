import assert from 'node:assert/strict'
import { once } from 'node:events'
import { appendFile } from 'node:fs/promises'
import { get, type IncomingMessage } from 'node:http'
import { join } from 'node:path'
import { test } from 'node:test'
import type { HostConfig } from '../../web/app/source/host-config.ts'
import { expected, fixture, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { floorplan, startViewer } from '../support/process.ts'
import { opened } from '../support/tables.ts'

const bytes = fixtureBytes(TRIPS)
const configAt = async (address: string) => (await (await fetch(`${address}host.json`)).json()) as HostConfig

async function servedFolder(address: string) {
  const { name = '', files = [] } = (await configAt(address)).open ?? {}
  return { name, files: files.map((file) => ({ ...file, url: new URL(file.url, address) })) }
}

/** Sends the path as it is written, which fetch would not. */
async function statusOf(address: string, path: string, headers = {}): Promise<number | undefined> {
  const { port, pathname } = new URL(address)
  const request = get({ host: '127.0.0.1', port, path: path.startsWith('/') ? path : pathname + path, headers })
  const [response] = (await once(request, 'response')) as [IncomingMessage]
  return response.resume().statusCode
}

test('the site is served on loopback, under its policy, without a service worker', async (t) => {
  const address = await startViewer(t, [])
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/)
  const page = await fetch(address)
  assert.match(await page.text(), /<title>Floorplan/)
  assert.match(page.headers.get('content-security-policy') ?? '', /script-src 'self' 'wasm-unsafe-eval';/)
  assert.deepEqual(await configAt(address), { offline: false })

  const { status, stderr } = await floorplan('--port', new URL(address).port)
  assert.equal(status, 2)
  assert.match(stderr, /address already in use/)
})

test('a given folder is read through the server as it is from disk', async (t) => {
  const table = await opened(t, await servedFolder(await startViewer(t, [fixture('hive/trips')])))
  assert.deepEqual(await table.rows(), expected('hive').rows)
})

test('a given file is served by ranges, as bytes, and nothing else is', async (t) => {
  const folder = await temporaryFolder(t, { '.a #1%.html': bytes, 'other.txt': 'private' })
  const address = await startViewer(t, [join(folder, '.a #1%.html')])
  const [{ url }] = (await servedFolder(address)).files
  const response = await fetch(url, { headers: { range: 'bytes=0-3' } })
  assert.deepEqual(
    [response.status, await response.text(), response.headers.get('content-type')],
    [206, 'PAR1', 'application/octet-stream'],
  )
  assert.equal(response.headers.get('access-control-allow-origin'), null)

  const others = ['data/other.txt', 'data/..%2Fother.txt', 'data/%', '../../package.json', '..%2Fcli%2Ffloorplan.js']
  for (const path of [...others, '/host.json', `/data/${url.pathname.split('/').at(-1)}`]) {
    assert.match(String(await statusOf(address, path)), /^40[34]$/, path)
  }
  assert.equal((await fetch(url, { method: 'PUT' })).status, 405)
})

test('only the names of loopback are answered', async (t) => {
  const address = await startViewer(t, [fixture(TRIPS)])
  const hosts = ['localhost:1234', 'rebound.example', 'localhost.example', '127.0.0.1.example:80']
  assert.deepEqual(
    await Promise.all(hosts.map((host) => statusOf(address, 'host.json', { host }))),
    [200, 403, 403, 403],
  )
})

test("a folder's changed file is refused until the folder is listed again", async (t) => {
  const folder = await temporaryFolder(t, { 'a.parquet': bytes })
  const address = await startViewer(t, [folder])
  const before = await servedFolder(address)
  await appendFile(join(folder, 'a.parquet'), bytes)
  await assert.rejects(opened(t, before), { code: 'io', message: /has changed/ })
  assert.equal((await opened(t, await servedFolder(address))).rowCount, 2000)
})
