// Hosts that once made a healthy file look cut off, or a call wait for ever.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { open } from 'parquet-floorplan'
import { expected, fixtureBytes } from '../support/fixtures.ts'
import { type Exchange, host, sendRange } from '../support/host.ts'
import { opened } from '../support/tables.ts'

const file = fixtureBytes('trips/plain.parquet')

function withContentRange(exchange: Exchange, change: (header: string) => string | undefined): Exchange {
  const writeHead = exchange.response.writeHead.bind(exchange.response)
  Object.assign(exchange.response, {
    writeHead(status: number, { 'content-range': range, ...headers }: Record<string, string>) {
      const changed = change(range)
      return writeHead(status, { ...headers, ...(changed && { 'content-range': changed }) })
    },
  })
  return exchange
}

const hosts: Record<string, (exchange: Exchange) => unknown> = {
  'shortens ranges and gives no total': (exchange) =>
    sendRange(
      withContentRange(exchange, (range) => range.replace(/\d+$/, '*')),
      file,
      { longest: 32_768 },
    ),
  'shortens ranges and hides Content-Range': (exchange) =>
    sendRange(
      withContentRange(exchange, () => undefined),
      file,
      { longest: 32_768 },
    ),
  'takes only closed ranges': (exchange) =>
    /^bytes=\d+-\d+$/.test(exchange.request.headers.range ?? '')
      ? sendRange(
          withContentRange(exchange, () => undefined),
          file,
        )
      : exchange.response.writeHead(400).end(),
}

for (const [behaviour, answer] of Object.entries(hosts)) {
  test(`a host that ${behaviour} gives the whole file`, async (t) => {
    const table = await opened(t, (await host(t, answer)).url)
    assert.deepEqual([table.files[0].size, table.findings], [file.length, []])
    assert.deepEqual(await table.rows(), expected('trips').rows)
  })
}

test('a host that never answers is given up on', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] })
  const { url, requests } = await host(t, () => t.mock.timers.tick(40_000))
  await assert.rejects(open(url), { code: 'io', message: /sent nothing for 20 seconds/ })
  assert.equal(requests.length, 2)
})
