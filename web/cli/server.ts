import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { Source } from 'parquet-floorplan'
import send from 'send'
import type { HostConfig } from '../app/source/host-config.ts'
import { systemError } from '../lib/sources/failure.ts'
import { DATA, refuse, refuseOver, ServedSource } from './served-source.ts'

const SITE = join(import.meta.dirname, '../site')
// Any other name is a site that has pointed its DNS at this machine. The port is left open for SSH tunnels.
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i

/** Serves the site, and the files of `source`, on loopback. Resolves with the page's address. */
export async function serve(source: Source | undefined, port: number, version?: string): Promise<string> {
  const data = source === undefined ? undefined : await ServedSource.of(source)
  // Other users of this machine reach loopback too, so data is served under an address that they cannot guess.
  const base = data ? `/${crypto.randomUUID()}/` : '/'
  const headers = await securityHeaders()

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(headers)
    if (!OWN_HOST.test(request.headers.host ?? '')) return refuse(response, 403, 'This server answers localhost only.')
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'This server only reads.')
    const { pathname } = new URL(`http://localhost${request.url}`)
    if (!pathname.startsWith(base)) return refuse(response, 404, 'Use the whole address that floorplan printed.')

    const name = pathname.slice(base.length)
    if (name === 'host.json') return sendConfig(response, { offline: false, open: await data?.describe(version) })
    if (data && name.startsWith(DATA)) return data.send(request, response, name)
    send(request, `/${name}`, { root: SITE }).pipe(response)
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error: Error) => refuseOver(response, error))
  })
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    throw systemError(`listen on port ${port}`, error)
  })
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`
}

/** The page's own policy, which binds its workers only if it comes as a header. */
async function securityHeaders(): Promise<Map<string, string>> {
  const page = await readFile(join(SITE, 'index.html'), 'utf8')
  const policy = /"Content-Security-Policy"\s+content="([^"]+)"/.exec(page)?.[1].replaceAll('&#39;', "'")
  if (!policy) throw new Error('The site has no content security policy. Build it again.')
  return new Map([
    ['content-security-policy', `${policy}; frame-ancestors 'none'`],
    ['cross-origin-resource-policy', 'same-origin'],
    ['referrer-policy', 'no-referrer'],
    ['x-content-type-options', 'nosniff'],
  ])
}

function sendConfig(response: ServerResponse, config: HostConfig): void {
  response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' })
  response.end(JSON.stringify(config))
}
