import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { test, type TestContext } from 'node:test'
import fc from 'fast-check'
import type { Input, UrlOrigin } from '../../web/lib/sources/input.ts'
import { readsOf, readStored } from '../../web/lib/sources/stored.ts'
import { Spill } from '../../web/lib/table/spill.ts'
import { UrlCache } from '../../web/lib/table/url-cache.ts'
import { writeLarge } from '../support/duckdb.ts'
import { type Exchange, host, sendRange } from '../support/host.ts'
import { opened } from '../support/tables.ts'

const FILE = randomBytes(200_000)
const NEVER = new AbortController().signal

/** A host that notes the ranges that it is asked for. */
async function hostOf(t: TestContext, file: Uint8Array, before?: (exchange: Exchange) => unknown) {
  const asked: [number, number][] = []
  const { url } = await host(t, async (exchange) => {
    const [first, last] = exchange.request.headers.range!.match(/\d+/g)!.map(Number)
    asked.push([first, last + 1])
    await before?.(exchange)
    if (!exchange.response.writableEnded) sendRange(exchange, file)
  })
  return { url, asked }
}

function readerOf(url: URL, budget?: number) {
  const origin: UrlOrigin = { kind: 'url', url: url.href, version: null, head: new Uint8Array() }
  const input: Input<UrlOrigin> = { path: 'file', size: FILE.length, origin }
  const cache = new UrlCache(new Spill({ isEncrypted: false }), budget)
  return async (start: number, end: number, signal = NEVER) => {
    const [pieces] = await cache.read([{ input, start, end }], signal)
    const bytes = Buffer.alloc(end - start)
    await readStored(
      readsOf(pieces, () => bytes),
      signal,
    )
    assert.ok(bytes.equals(FILE.subarray(start, end)), `bytes ${start} to ${end}`)
  }
}

test('any ranges, read at once or in turn, come out right within any budget', async (t) => {
  const { url } = await hostOf(t, FILE)
  const range = fc.tuple(fc.nat(FILE.length - 30_000), fc.integer({ min: 1, max: 30_000 }))
  const rounds = fc.array(fc.array(range, { maxLength: 4 }), { maxLength: 4 })
  const property = fc.asyncProperty(rounds, fc.nat(100_000), async (rounds, budget) => {
    const read = readerOf(url, budget)
    for (const round of rounds) await Promise.all(round.map(([start, size]) => read(start, start + size)))
  })
  await fc.assert(property, { numRuns: 40 })
})

test('only what is missing is fetched, and a few kept bytes do not split a request', async (t) => {
  const { url, asked } = await hostOf(t, FILE)
  const read = readerOf(url)
  await Promise.all([read(50_000, 100_000), read(60_000, 70_000)])
  await read(120_000, 120_100)
  await read(60_000, 150_000)
  await read(50_000, 150_000)
  assert.deepEqual(asked, [
    [50_000, 100_000],
    [120_000, 120_100],
    [100_000, 150_000],
  ])
})

test('past the budget, what came first stays and the rest is fetched each time', async (t) => {
  const { url, asked } = await hostOf(t, FILE)
  const read = readerOf(url, 1500)
  for (const start of [0, 5000, 0, 5000]) await read(start, start + 1000)
  assert.deepEqual(
    asked.map(([start]) => start),
    [0, 5000, 5000],
  )
})

test('a reader that leaves does not fail another that waits for the same bytes', async (t) => {
  const leaving = new AbortController()
  const { url, asked } = await hostOf(t, FILE, () => leaving.abort())
  const read = readerOf(url)
  await Promise.all([assert.rejects(read(0, 1000, leaving.signal), { name: 'AbortError' }), read(10, 20)])
  assert.equal(asked.length, 1)
})

test('a request that has failed is forgotten', async (t) => {
  const { url, asked } = await hostOf(t, FILE, ({ index, response }) => index === 0 && response.writeHead(403).end())
  const read = readerOf(url)
  await assert.rejects(read(0, 100_000), { code: 'io' })
  await read(10, 20)
  assert.deepEqual(asked.at(-1), [10, 20])
})

test('exporting, paging through a sort and exporting it fetch a file once', async (t) => {
  const path = await writeLarge(t, 1_000_000)
  const file = await readFile(path)
  assert.ok(file.length > 32 * 2 ** 20, 'the file must be too large to be kept in memory')
  const { url, asked } = await hostOf(t, file)
  const [remote, local] = [await opened(t, url), await opened(t, path)]
  const sort = [{ column: 'scattered' }]

  assert.ok((await buffer(remote.export())).equals(await buffer(local.export())))
  for (const offset of [0, 100]) {
    assert.deepEqual(await remote.rows({ sort, offset, limit: 100 }), await local.rows({ sort, offset, limit: 100 }))
  }
  assert.ok((await buffer(remote.export({ sort }))).equals(await buffer(local.export({ sort }))))

  const fetched = asked.reduce((sum, [start, end]) => sum + end - start, 0)
  assert.ok(fetched <= 1.1 * file.length, `fetched ${fetched} of ${file.length} bytes`)
  assert.ok(Math.abs(remote.bytesRead - fetched) <= 64 * 1024, `counted ${remote.bytesRead} of ${fetched} bytes`)
})
