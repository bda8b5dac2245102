import type { TestContext } from 'node:test'
import { type Exchange, host, sendRange } from './host.ts'

export const HUB_TOKEN = 'hf_tokenOfTheTestHub'

const PAGE_SIZE = 2
const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'authorization, range',
  'access-control-expose-headers': 'X-Error-Code, ETag, Link, Content-Range',
}

interface HubOptions {
  isPrivate?: boolean
  revision?: string
  /** Answers a request in the Hub's place, if it returns true. */
  answers?: (exchange: Exchange) => unknown
}

export const sendHubError = ({ response }: Exchange, status: number, code?: string, headers = {}) =>
  response.writeHead(status, { ...CORS, ...(code && { 'x-error-code': code }), ...headers }).end('{}')

/**
 * A stand-in for Hugging Face with one dataset, `owner/trips`. As the Hub does, it lists in pages that link to each other,
 * and redirects each download to a second origin.
 */
export async function startHub(t: TestContext, files: Record<string, Uint8Array | string>, options: HubOptions = {}) {
  const { isPrivate, revision = 'main', answers } = options
  const cdn = await host(t, (exchange) => {
    if (exchange.request.method === 'OPTIONS') return exchange.response.writeHead(204, CORS).end()
    const path = new URL(exchange.request.url!, cdn.url).searchParams.get('path')!
    sendRange(exchange, Buffer.from(files[path]), { headers: CORS })
  })

  function sendTree(exchange: Exchange, url: URL, folder: string): unknown {
    const paths = Object.keys(files).filter((path) => path.startsWith(folder ? `${folder}/` : ''))
    if (paths.length === 0) return sendHubError(exchange, 404, 'EntryNotFound')
    const entries = [
      { type: 'directory', path: `${folder}/empty`, size: 0 },
      ...paths.map((path) => ({ type: 'file', path, size: Buffer.byteLength(files[path]) })),
    ]
    const start = Number(url.searchParams.get('cursor'))
    url.searchParams.set('cursor', String(start + PAGE_SIZE))
    const link = start + PAGE_SIZE < entries.length && { link: `<${url.href}>; rel="next"` }
    exchange.response.writeHead(200, { ...CORS, ...link }).end(JSON.stringify(entries.slice(start, start + PAGE_SIZE)))
  }

  const hub = await host(t, (exchange) => {
    const { request, response } = exchange
    if (request.method === 'OPTIONS') return response.writeHead(204, CORS).end()
    if (answers?.(exchange)) return
    const url = new URL(request.url!, hub.url)
    const { authorization } = request.headers
    if (authorization ? authorization !== `Bearer ${HUB_TOKEN}` : isPrivate) return sendHubError(exchange, 401)
    const route = /^(?:\/api)?\/datasets\/owner\/trips\/(tree|resolve)\/([^/]+)\/?(.*)/.exec(url.pathname)
    if (!route) return sendHubError(exchange, authorization ? 404 : 401, 'RepoNotFound')
    const [, kind, asked, path] = route.map(decodeURIComponent)
    if (asked !== revision) return sendHubError(exchange, 404, 'RevisionNotFound')
    if (kind === 'tree') return sendTree(exchange, url, path)
    if (!(path in files)) return sendHubError(exchange, 404, 'EntryNotFound')
    response.writeHead(302, { ...CORS, location: `${cdn.url.href}?path=${encodeURIComponent(path)}` }).end()
  })
  return { endpoint: hub.url.origin, requests: hub.requests, downloads: cdn.requests }
}
