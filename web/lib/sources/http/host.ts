import type { Access } from '../../types/sources.ts'
import { ioError } from '../failure.ts'
import { isNode } from '../platform.ts'

/** One origin, with the credentials that were given for it. */
export interface Host extends Pick<Access, 'headers' | 'fetch'> {
  origin: string
  /** Words a refusal as the service documents it. It may read the body. */
  explain?: (response: Response, resource: Resource) => Error | undefined | Promise<Error | undefined>
}

/** Something to fetch. */
export interface Resource {
  url: string
  host?: Host
  /** What messages call it, if not by its URL. */
  label?: string
  /** Where `url` last redirected to. */
  location?: string
}

const REDIRECTS = [301, 302, 303, 307, 308]
/** As many as the Fetch standard follows. */
const MOST_REDIRECTS = 20

/** A URL is shown without its query, which may hold a signature that does not belong in a message. */
export const shown = ({ url, label }: Resource) => label ?? url.replace(/[?#].*/s, '')

export function hostAt(origin: string, { headers, fetch }: Access): Host {
  try {
    return { origin, fetch, headers: headers && Object.fromEntries(new Headers(headers)) }
  } catch {
    // The platform's own message would quote the value.
    throw ioError(`A header for ${origin} is not valid. Its value must be one line of plain text.`)
  }
}

export function discard(response: Response): void {
  response.body?.cancel().catch(() => {})
}

/** Fetch drops `Authorization` on a redirect to another origin, but passes on every other header. */
const mayLeak = ({ fetch, headers = {} }: Host) =>
  fetch !== undefined || Object.keys(headers).some((name) => name !== 'authorization')

/** Sends a request and follows its redirects. Only those to the host's own origin carry its credentials. */
export async function send(resource: Resource, init: RequestInit & Pick<Access, 'headers'>): Promise<Response> {
  for (let { url } = resource, hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const own = new URL(url).origin === resource.host?.origin ? resource.host : undefined
    const redirect = own && (isNode || mayLeak(own)) ? 'manual' : 'follow'
    const headers = { ...own?.headers, ...init.headers }
    const response = await (own?.fetch ?? fetch)(url, { ...init, headers, redirect })
    if (response.type === 'opaqueredirect') throw hiddenRedirect(resource)
    const next = REDIRECTS.includes(response.status) && response.headers.get('location')
    if (!next) {
      if (response.redirected || hops > 0) resource.location = response.redirected ? response.url : url
      return response
    }
    discard(response)
    if (!URL.canParse(next, url)) throw ioError(`Cannot read ${shown(resource)}: the host redirects to no valid URL.`)
    url = new URL(next, url).href
  }
  throw ioError(`Cannot read ${shown(resource)}: the host redirects more than ${MOST_REDIRECTS} times.`)
}

const hiddenRedirect = (resource: Resource) =>
  ioError(
    `Cannot read ${shown(resource)}: the host redirects, and a browser hides where to, so the credential could reach ` +
      `another host. Give the final URL, or no credential but an Authorization header.`,
  )
