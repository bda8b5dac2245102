import type { CallOptions } from '../../types/query.ts'
import { ioError } from '../failure.ts'
import type { Input, Resolved } from '../input.ts'
import { createSpool } from '../spool.ts'
import { contentLength, contentRange, isCompressed, isWholeFile, versionOf } from './headers.ts'
import { measure } from './measure.ts'
import { chunksOf, discard, get, retrying, shown } from './request.ts'

const HEAD_SIZE = 64 * 1024

export function requireFetchable(url: URL): string {
  if (url.username || url.password) {
    throw ioError(`A URL with a user name or password cannot be read. Use a signed link to ${url.host} instead.`)
  }
  if (!['https:', 'http:', 'blob:'].includes(url.protocol)) {
    throw ioError(`${url.protocol}// URLs cannot be read. Give the file's https:// address, signed if it is private.`)
  }
  return url.href
}

/** Learns a file's size and first bytes, usually in one round trip. Without ranges, downloads it to a spool. */
export function openUrl(address: URL, options: CallOptions): Promise<Resolved> {
  const url = requireFetchable(address)
  const name = nameOf(address)
  const { signal } = options

  const download = (response: Response) => spoolBody(response, name, options)
  const remote = (response: Response, size: number, head: Uint8Array) => {
    const location = response.redirected ? response.url : undefined
    return single({ path: name, size, origin: { kind: 'url', url, location, version: versionOf(response), head } })
  }

  return retrying(url, signal, async () => {
    const first = await get(url, `0-${HEAD_SIZE - 1}`, signal)
    if (isWholeFile(first)) return download(first)
    if (first.status === 416 || isCompressed(first)) {
      // The file is empty, or the host's ranges count bytes that fetch would unpack.
      discard(first)
      return download(await get(url, null, signal))
    }
    const head = await readHead(first)
    const { start = 0, size } = contentRange(first)
    if (start !== 0) throw ioError(`Cannot read ${shown(url)}: the host sent other bytes than were asked for.`)
    if (size !== undefined) return remote(first, size, head)
    const measured = await measure(url, head.length, versionOf(first), signal)
    return typeof measured === 'number' ? remote(first, measured, head) : download(measured)
  })
}

function nameOf({ pathname, host }: URL): string {
  const name = pathname.split('/').findLast(Boolean) ?? host
  try {
    return decodeURIComponent(name)
  } catch {
    return name
  }
}

function single(input: Input, release = async () => {}): Resolved {
  return { name: input.path, inputs: [input], isFolder: false, release }
}

async function readHead(response: Response): Promise<Uint8Array> {
  const head = new Uint8Array(HEAD_SIZE)
  let filled = 0
  for await (const chunk of chunksOf(response)) {
    if (filled + chunk.length > HEAD_SIZE) {
      head.set(chunk.subarray(0, HEAD_SIZE - filled), filled)
      return head
    }
    head.set(chunk, filled)
    filled += chunk.length
  }
  return head.slice(0, filled)
}

async function spoolBody(response: Response, name: string, { onProgress }: CallOptions): Promise<Resolved> {
  const spool = await createSpool()
  const total = contentLength(response) ?? 0
  let done = 0
  try {
    for await (const chunk of chunksOf(response)) {
      done += chunk.length
      await spool.write(chunk)
      onProgress?.({ done, total: Math.max(done, total) })
    }
    return single(await spool.finish(name), () => spool.remove())
  } catch (error) {
    await spool.remove()
    throw error
  }
}
