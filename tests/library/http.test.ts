import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import type { OutgoingHttpHeaders } from 'node:http'
import { test, type TestContext } from 'node:test'
import { setTimeout as delay } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { open } from 'parquet-floorplan'
import { writeLarge } from '../support/duckdb.ts'
import { expected, fixtureBytes } from '../support/fixtures.ts'
import { type Exchange, host, sendRange } from '../support/host.ts'
import { opened } from '../support/tables.ts'

const file = fixtureBytes('trips/plain.parquet')
const largeFile = async (t: TestContext) => readFile(await writeLarge(t, 400_000))
const status = ({ response }: Exchange, code: number, headers = {}) => response.writeHead(code, headers).end()

const hosts: Record<string, (exchange: Exchange) => unknown> = {
  'serves ranges': (exchange) => sendRange(exchange, file),
  'refuses all but GET': (exchange) =>
    exchange.request.method === 'GET' ? sendRange(exchange, file) : status(exchange, 403),
  'gives no lengths': (exchange) => sendRange(exchange, file, { chunked: true }),
  'does not tell the size': (exchange) => sendRange(exchange, file, { headers: { 'content-range': 'bytes */*' } }),
  'tells neither size nor length': (exchange) =>
    sendRange(exchange, file, { headers: { 'content-range': 'bytes */*' }, chunked: true }),
  'sends short ranges': (exchange) => sendRange(exchange, file, { longest: 5000 }),
  'answers a range with 200': (exchange) => {
    const writeHead = exchange.response.writeHead.bind(exchange.response)
    Object.assign(exchange.response, {
      writeHead: (_: number, headers: OutgoingHttpHeaders) => writeHead(200, headers),
    })
    sendRange(exchange, file, { longest: 5000 })
  },
  'ignores Range': ({ response }) => response.end(file),
  'ignores Range after the first time': (exchange) =>
    exchange.index ? exchange.response.end(file) : sendRange(exchange, file),
  'stores the file compressed': (exchange) =>
    sendRange(exchange, gzipSync(file), { headers: { 'content-encoding': 'gzip' } }),
  'weakens its ETag': (exchange) => sendRange(exchange, file, { headers: { etag: exchange.index ? 'W/"a"' : '"a"' } }),
  'is busy at times': (exchange) =>
    [0, 1, 3].includes(exchange.index)
      ? status(exchange, exchange.index ? 503 : 429, { 'retry-after': '0' })
      : sendRange(exchange, file),
  'drops connections unanswered': (exchange) =>
    [0, 2].includes(exchange.index) ? exchange.response.destroy() : sendRange(exchange, file),
  'drops connections midway': (exchange) => sendRange(exchange, file, exchange.index === 1 ? {} : { dropAfter: 3000 }),
}

for (const [behaviour, answer] of Object.entries(hosts)) {
  test(`a host that ${behaviour} gives the exact rows`, async (t) => {
    const { url } = await host(t, answer)
    assert.deepEqual(await (await opened(t, url)).rows(), expected('trips').rows)
  })
}

test('the first rows take at most four round trips, and a small part of the file', async (t) => {
  const large = await largeFile(t)
  // Answers are held until the client has nothing more to ask, so each release is one round trip.
  const waiting: Exchange[] = []
  const { url } = await host(t, (exchange) => waiting.push(exchange))
  const reading = opened(t, url.href).then(async (table) => ({ table, rows: await table.rows({ limit: 100 }) }))
  let [roundTrips, settled] = [0, false]
  void reading.catch(() => {}).finally(() => (settled = true))
  while (!settled) {
    const asked = waiting.length
    await delay(150)
    if (asked === 0 || waiting.length > asked) continue
    roundTrips++
    for (const exchange of waiting.splice(0)) sendRange(exchange, large)
  }
  const { table, rows } = await reading
  assert.equal(rows.length, 100)
  assert.ok(roundTrips <= 4, `${roundTrips} round trips`)
  assert.ok(
    table.bytesRead > 0 && table.bytesRead < large.length / 4,
    `read ${table.bytesRead} of ${large.length} bytes`,
  )
})

test('a host that ignores Range is asked once, with progress', async (t) => {
  const large = await largeFile(t)
  const { url, requests } = await host(t, ({ response }) => response.end(large))
  const totals = new Set<number>()
  const table = await opened(t, url, { onProgress: ({ total }) => totals.add(total) })
  assert.equal(await table.count({ filter: 'scattered < 10' }), 10)
  assert.equal(requests.length, 1)
  assert.ok(totals.has(large.length))
})

test('a redirect is followed once, and again when its link has expired', async (t) => {
  const large = await largeFile(t)
  let signature = 1
  const { url, requests } = await host(t, (exchange) => {
    if (exchange.request.url === '/data.parquet') return status(exchange, 302, { location: `/signed/${signature}` })
    return exchange.request.url === `/signed/${signature}` ? sendRange(exchange, large) : status(exchange, 403)
  })
  const table = await opened(t, url)
  const idAt = async (offset: number) => (await table.rows({ offset, limit: 1, columns: ['id'] }))[0][0]
  assert.equal(await idAt(100_000), '100000')
  assert.equal(requests.filter((request) => request.url === '/data.parquet').length, 1)
  signature++
  assert.equal(await idAt(300_000), '300000')
})

const newVersions: Record<string, (exchange: Exchange, isNew: boolean) => unknown> = {
  ETag: (exchange, isNew) => sendRange(exchange, file, { headers: { etag: `"${isNew}"` } }),
  time: (exchange, isNew) =>
    sendRange(exchange, file, { headers: { 'last-modified': new Date(+isNew * 1e9).toUTCString() } }),
  'larger size': (exchange, isNew) => sendRange(exchange, isNew ? Buffer.concat([file, file]) : file),
  'smaller size': (exchange, isNew) => sendRange(exchange, isNew ? file.subarray(0, 100) : file),
}

for (const [sign, answer] of Object.entries(newVersions)) {
  test(`a file that changes between requests is known by its ${sign}`, async (t) => {
    const { url } = await host(t, (exchange) => answer(exchange, exchange.index > 0))
    await assert.rejects(open(url, { salvage: true }), { code: 'io', message: /has changed/ })
  })
}

test('a refusal names its status, and not the signature in the URL', async (t) => {
  const { url, requests } = await host(t, (exchange) => status(exchange, 403))
  const message = `Cannot read ${url.href}: the host answered 403 Forbidden. The file is private, or its link has expired.`
  await assert.rejects(open(`${url.href}?signature=secret`), { code: 'io', message })
  assert.equal(requests.length, 1)
})

test('a host that keeps failing is given up on', async (t) => {
  const failing = await host(t, (exchange) => status(exchange, 500))
  const silent = await host(t, ({ response }) => response.destroy())
  const closed = await host(t, (exchange) => status(exchange, 429, { 'retry-after': '3600' }))
  await Promise.all([
    assert.rejects(open(failing.url), { code: 'io', message: /answered 500/ }),
    assert.rejects(open(silent.url), { code: 'io', message: /cannot be reached/ }),
    assert.rejects(open(closed.url), { code: 'io', message: /answered 429/ }),
  ])
  assert.deepEqual([failing.requests.length, closed.requests.length], [4, 1])
})

test('an empty file and a login page are named for what they are', async (t) => {
  const empty = await host(t, (exchange) => sendRange(exchange, new Uint8Array()))
  await assert.rejects(open(empty.url), { code: 'empty' })
  const login = await host(t, ({ response }) => response.end('<!doctype html><title>Sign in</title>'))
  await assert.rejects(open(login.url), { code: 'not-parquet', message: /HTML|web page/ })
})

for (const stalled of [0, 1]) {
  test(`cancelling closes request ${stalled + 1}, which the host never answers`, async (t) => {
    const cancel = new AbortController()
    let closed: Promise<unknown> | undefined
    const { url } = await host(t, (exchange) => {
      if (exchange.index < stalled) return sendRange(exchange, file)
      closed = new Promise((resolve) => exchange.response.on('close', resolve))
      cancel.abort()
    })
    await assert.rejects(open(url, { signal: cancel.signal }), { name: 'AbortError' })
    await closed
  })
}
