import type { CallOptions } from '../../types/query.ts'
import { ioError } from '../failure.ts'
import type { Input, Resolved, UrlOrigin } from '../input.ts'
import { single, spoolChunks } from '../single.ts'
import { contentLength, contentRange, isCompressed, isHiddenRange, isWholeFile, versionOf } from './headers.ts'
import { discard, type Resource, shown } from './host.ts'
import { measure } from './measure.ts'
import { chunksOf, get, retrying } from './request.ts'

const HEAD_SIZE = 64 * 1024
const NO_BYTES = new Uint8Array()

export function requireFetchable(url: URL): string {
  if (url.username || url.password) {
    throw ioError(`A URL with a user name or password cannot be read. Use a signed link to ${url.host} instead.`)
  }
  if (!['https:', 'http:', 'blob:'].includes(url.protocol)) {
    throw ioError(`${url.protocol}// URLs cannot be read. Give an https://, s3:// or hf:// address.`)
  }
  return url.href
}

/** A file whose size a listing gave, so that nothing is fetched until it is read. */
export function listedInput(path: string, size: number, file: Resource): Input<UrlOrigin> {
  return { path, size, origin: { ...file, kind: 'url', version: null, head: NO_BYTES } }
}

/** Learns a file's size and first bytes, usually in one round trip. Without ranges, downloads it to a spool. */
export function openUrl(file: Resource, name: string, options: CallOptions): Promise<Resolved> {
  const { signal } = options

  const download = (response: Response) => spoolChunks(chunksOf(response), name, contentLength(response) ?? 0, options)
  const remote = (response: Response, size: number, head: Uint8Array) =>
    single({ path: name, size, origin: { ...file, kind: 'url', version: versionOf(response), head } })

  /** The head of an answer with the whole file gives its size, unless that is sent in chunks. */
  async function sizeByWhole(first: Response, head: Uint8Array): Promise<Resolved> {
    const whole = await get(file, null, signal)
    const size = contentLength(whole)
    if (size === undefined) return download(whole)
    discard(whole)
    return remote(first, size, head)
  }

  return retrying(file, signal, async () => {
    const first = await get(file, `0-${HEAD_SIZE - 1}`, signal)
    if (isHiddenRange(first, HEAD_SIZE)) return sizeByWhole(first, await readHead(first))
    if (isWholeFile(first)) return download(first)
    if (first.status === 416 || isCompressed(first)) {
      // The file is empty, or the host's ranges count bytes that fetch would unpack.
      discard(first)
      return download(await get(file, null, signal))
    }
    const head = await readHead(first)
    const { start = 0, size } = contentRange(first)
    if (start !== 0) throw ioError(`Cannot read ${shown(file)}: the host sent other bytes than were asked for.`)
    if (size !== undefined) return remote(first, size, head)
    const measured = await measure(file, head.length, versionOf(first), signal)
    return typeof measured === 'number' ? remote(first, measured, head) : download(measured)
  })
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
