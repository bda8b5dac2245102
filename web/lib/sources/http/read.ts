import { FloorplanError } from '../../error.ts'
import { changedError, ioError } from '../failure.ts'
import type { Input, ReadRequest, UrlOrigin } from '../input.ts'
import { contentLength, contentRange, isHiddenRange, isWholeFile, versionOf } from './headers.ts'
import { discard, shown } from './host.ts'
import { chunksOf, get, retrying, Setback } from './request.ts'

/** Enough for a screen of columns in one round trip, and few enough that a browser does not refuse them. */
const REQUESTS_AT_ONCE = 64

export const readUrls = (requests: ReadRequest<UrlOrigin>[], signal: AbortSignal): Promise<void> =>
  inLanes(requests, signal, readUrl)

/** Works on many requests at once. The first failure stops the others. */
export async function inLanes<Request>(
  requests: Request[],
  signal: AbortSignal,
  work: (request: Request, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  signal.throwIfAborted()
  const queue = requests.values()
  const lanes = Array.from({ length: Math.min(requests.length, REQUESTS_AT_ONCE) }, () => new AbortController())
  const stop = (reason: unknown) => lanes.forEach((lane) => lane.abort(reason))
  const onAbort = () => stop(signal.reason)
  signal.addEventListener('abort', onAbort)
  try {
    await Promise.all(
      lanes.map(async (lane) => {
        for (const request of queue) await work(request, lane.signal)
      }),
    )
  } catch (error) {
    stop(error)
    throw error
  } finally {
    signal.removeEventListener('abort', onAbort)
  }
}

/** Asks again for what is missing when the connection drops, or when the host limits the length of a range. */
export async function readUrl(
  { input, start, end, target }: ReadRequest<UrlOrigin>,
  signal: AbortSignal,
): Promise<void> {
  let next = start
  const take = (chunk: Uint8Array, position: number) => {
    const wanted = chunk.subarray(next - position, end - position)
    target().set(wanted, next - start)
    next += wanted.length
  }

  async function takeMore(): Promise<void> {
    const before = next
    const response = await getRange(input.origin, `${next}-${end - 1}`, signal)
    let position = firstByteOf(response, input, next, end)
    try {
      for await (const chunk of chunksOf(response)) {
        take(chunk, position)
        position += chunk.length
        if (position > end) break
      }
    } catch (error) {
      if (next === before) throw error
    }
    if (next === before) throw new Setback('the host sent none of the bytes that were asked for')
  }

  take(input.origin.head, 0)
  while (next < end) await retrying(input.origin, signal, takeMore)
}

/** Goes straight to where the URL redirected, until that refuses: such a link is often signed, and expires. */
async function getRange(origin: UrlOrigin, range: string, signal: AbortSignal): Promise<Response> {
  if (origin.location) {
    try {
      return await get({ ...origin, url: origin.location }, range, signal)
    } catch (error) {
      origin.location = undefined
      if (!(error instanceof FloorplanError)) throw error
    }
  }
  return get(origin, range, signal)
}

/** Where in the file the body starts, once it is known to be of the same file as before. */
function firstByteOf(response: Response, { size, origin }: Input<UrlOrigin>, asked: number, end: number): number {
  const isWhole = isWholeFile(response) && !isHiddenRange(response, end - asked)
  const sent = isWhole ? { start: 0, size: contentLength(response) } : contentRange(response)
  const version = versionOf(response)
  // A file that was only listed is held to the version that is first read.
  origin.version ??= version
  const start = sent.start ?? asked
  const changed =
    response.status === 416 || (sent.size ?? size) !== size || (version && origin.version && version !== origin.version)
  if (!changed && start <= asked) return start
  discard(response)
  if (changed) throw changedError(shown(origin))
  throw ioError(`Cannot read ${shown(origin)}: the host sent other bytes than were asked for.`)
}
