import type { CallOptions } from '../types/query.ts'
import type { Access, Address, Remote, RemoteFolder } from '../types/sources.ts'
import { ioError } from './failure.ts'
import { hostAt } from './http/host.ts'
import { listedInput, openUrl, requireFetchable } from './http/open.ts'
import type { Resolved } from './input.ts'
import { ICEBERG_METADATA, lastNameOf, percentDecoded } from './names.ts'
import { isNode } from './platform.ts'
import { placeOfHubLink, placeOnHub } from './storage/hugging-face.ts'
import { folderOf, openPlace } from './storage/open.ts'
import { placeInS3 } from './storage/s3.ts'
import type { Place } from './storage/store.ts'
import { resolveUnlisted } from './unlisted.ts'

/** Spark and Hadoop write s3a:// for the same service. */
const STORAGE = /^(s3a?|hf):\/\/(.*)$/is

export function parseUrl(text: string | URL): URL {
  try {
    return new URL(text, isNode ? undefined : location.href)
  } catch {
    throw ioError(`"${String(text)}" is not a valid URL.`)
  }
}

/** In text, a key stands as it is, as in the services' own tools. A `URL` has percent-encoded it. */
function placeOf({ url, ...access }: Remote): Place | undefined {
  const [, scheme, path] = STORAGE.exec(typeof url === 'string' ? url : percentDecoded(url.href)) ?? []
  if (!scheme) return placeOfHubLink(parseUrl(url), access)
  return scheme.toLowerCase() === 'hf' ? placeOnHub(path, access) : placeInS3(path, access)
}

const nameOf = ({ pathname, host }: URL) => percentDecoded(lastNameOf(pathname) ?? host)

/** Says what an address names, without a request. It fails as `open` would if the address is not valid. */
export function describeAddress(remote: Remote): Address {
  const place = placeOf(remote)
  if (place) {
    const { store, key } = place
    return { origin: store.origin, name: lastNameOf(store.root + key)!, folder: store.root + folderOf(key) }
  }
  const url = new URL(requireFetchable(parseUrl(remote.url)))
  return { origin: url.origin, name: nameOf(url) }
}

export async function resolveRemote(remote: Remote, options: CallOptions): Promise<Resolved> {
  const place = placeOf(remote)
  if (place) return openPlace(place, options)
  const url = parseUrl(remote.url)
  const file = { url: requireFetchable(url), host: hostAt(url.origin, remote) }
  if (ICEBERG_METADATA.test(url.pathname)) return resolveUnlisted(url, file.host, options)
  return { ...(await openUrl(file, nameOf(url), options)), address: url.href }
}

export function resolveRemoteFolder({ name, files, entry, ...access }: RemoteFolder & Access): Resolved {
  const urls = files.map(({ url }) => parseUrl(url))
  requireOneOrigin(
    urls.map(({ origin }) => origin),
    access,
  )
  const host = hostAt(urls[0]?.origin, access)
  const inputs = files.map(({ path, size }, i) => listedInput(path, size, { url: requireFetchable(urls[i]), host }))
  return { name, inputs, isFolder: true, entry, release: async () => {} }
}

/** A credential is for one host, and nothing says which of several. */
export function requireOneOrigin(origins: string[], { headers, fetch }: Access): void {
  if ((headers || fetch) && new Set(origins).size > 1) {
    throw ioError('One set of headers, or one fetch, cannot serve files on several hosts. Give each URL its own.')
  }
}
