import { ioError } from '../failure.ts'

/** A service's base URL, without a closing slash. No message quotes it, since it could hold a password. */
export function parseEndpoint(endpoint: string): string {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw ioError('An endpoint must be an https:// or http:// URL, without a password or a query.')
  }
  return url.origin + url.pathname.replace(/\/$/, '')
}
