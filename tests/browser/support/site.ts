import { readFileSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { join } from 'node:path'
import send from 'send'
import { ROOT } from '../../support/fixtures.ts'

export const SITE = join(ROOT, 'dist/site')
export const SUB_PATH = '/tools/floor%20plan/'

/** What a host of data sends to let the page read it. */
export const CORS = { 'access-control-allow-origin': '*', 'access-control-expose-headers': '*' }

export const sample = (name: string) => join(SITE, 'samples', `${name}.parquet`)

export function shippedPolicy(): string {
  const [, policy] =
    /"Content-Security-Policy"\s+content="([^"]+)"/.exec(readFileSync(join(SITE, 'index.html'), 'utf8')) ?? []
  return policy.replaceAll('&#39;', "'")
}

interface Hosting {
  root?: string
  /** Whether to send the policy as a header, which binds the workers too. */
  isStrict?: boolean
  /** Whether to leave the shipped `host.json`, which turns the service worker on. */
  isOffline?: boolean
}

/** A static host that has the site under a sub-path, and nothing else. */
export function siteHost({ root = SITE, isStrict = true, isOffline = false }: Hosting = {}): RequestListener {
  return (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost')
    if (!pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end()
    const name = pathname.slice(SUB_PATH.length)
    if (isStrict) response.setHeader('content-security-policy', shippedPolicy())
    if (name === 'host.json' && !isOffline) response.end('{"offline":false}')
    else send(request, `/${name}`, { root }).pipe(response)
  }
}
