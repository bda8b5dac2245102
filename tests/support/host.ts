import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { TestContext } from 'node:test'

export interface Exchange {
  request: IncomingMessage
  response: ServerResponse
  /** How many requests came before this one. */
  index: number
}

/** Listens on loopback until the test ends, and gives its origin. */
export async function listen(t: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

/** A host of one file, which behaves as `answer` says. */
export async function host(t: TestContext, answer: (exchange: Exchange) => unknown) {
  const requests: IncomingMessage[] = []
  const origin = await listen(t, (request, response) =>
    answer({ request, response, index: requests.push(request) - 1 }),
  )
  return { url: new URL('/data.parquet', origin), requests }
}

export interface RangeOptions {
  headers?: Record<string, string>
  /** The longest range that the host will send. */
  longest?: number
  /** Drops the connection after this many bytes of the body. */
  dropAfter?: number
  chunked?: boolean
}

export function sendRange({ request, response }: Exchange, file: Uint8Array, options: RangeOptions = {}): void {
  const { headers, longest = Infinity, dropAfter = Infinity, chunked } = options
  const [asked, first = '0', last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '') ?? []
  const start = Number(first)
  if (asked && start >= file.length) {
    return void response.writeHead(416, { 'content-range': `bytes */${file.length}`, ...headers }).end()
  }
  const body = file.subarray(start, Math.min(last ? Number(last) + 1 : Infinity, start + longest))
  response.writeHead(asked ? 206 : 200, {
    ...(asked && { 'content-range': `bytes ${start}-${start + body.length - 1}/${file.length}` }),
    ...(!chunked && { 'content-length': body.length }),
    ...headers,
  })
  if (body.length > dropAfter) response.write(body.subarray(0, dropAfter), () => response.destroy())
  else response.end(body)
}
