import { changedError, ioError } from '../failure.ts'
import { isNode } from '../platform.ts'

const RETRY_DELAYS_MS = [100, 400, 1600]
const LONGEST_RETRY_AFTER_MS = 30_000
const SILENCE_MS = 20_000
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504]
// The HTTP cache could mix two versions of a file, and Chromium's serves ranges of one URL only one at a time.
const FETCH_OPTIONS = { cache: 'no-store', referrerPolicy: 'no-referrer' } as const

/** A failure that may be over by the next try. */
export class Setback extends Error {
  readonly retryAfterMs: number
  /** No answer came, which in a browser is also how a CORS refusal looks. */
  readonly unanswered: boolean

  constructor(message: string, { retryAfterMs = 0, unanswered = false } = {}) {
    super(message)
    this.retryAfterMs = retryAfterMs
    this.unanswered = unanswered
  }
}

/** A host that has gone silent. It is asked only once more, since each try takes so long. */
class Silence extends Setback {
  constructor() {
    super(`the host sent nothing for ${SILENCE_MS / 1000} seconds`)
  }
}

/** How many answers and pieces of answers have arrived. */
let arrivals = 0

/** Fails once nothing has arrived for a long time for any request: one may be only waiting its turn in the browser. */
function unlessSilent<T>(arrival: Promise<T>, giveUp?: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    let seen = arrivals
    const timer = setInterval(() => {
      if (seen !== arrivals) return void (seen = arrivals)
      reject(new Silence())
      giveUp?.()
    }, SILENCE_MS)
    void arrival.then(resolve, reject).finally(() => {
      arrivals++
      clearInterval(timer)
    })
  })
}

/** The URL without its query, which may hold a signature that does not belong in a message. */
export const shown = (url: string) => url.replace(/[?#].*/s, '')

/** Runs `attempt` until it meets no setback, a few times at most. */
export async function retrying<T>(url: string, signal: AbortSignal | undefined, attempt: () => Promise<T>): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt()
    } catch (error) {
      signal?.throwIfAborted()
      if (!(error instanceof Setback)) throw error
      if (
        tries >= (error instanceof Silence ? 1 : RETRY_DELAYS_MS.length) ||
        error.retryAfterMs > LONGEST_RETRY_AFTER_MS
      ) {
        const reason = (error.unanswered && (await browserRefusal(url, signal))) || error.message
        throw ioError(`Cannot read ${shown(url)}: ${reason}.`)
      }
      await sleep(Math.max(RETRY_DELAYS_MS[tries], error.retryAfterMs), signal)
    }
  }
}

function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', wake)
      resolve()
    }
    const timer = setTimeout(wake, ms)
    signal?.addEventListener('abort', wake)
  })
}

/**
 * Only ever a GET, since presigned URLs refuse HEAD and hosts give it compressed lengths, and with no header but a
 * plain `Range`, which needs no CORS preflight. Any answer but 200, 206 and 416 is thrown.
 */
export async function get(url: string, range: string | null, signal?: AbortSignal): Promise<Response> {
  const headers = range ? { range: `bytes=${range}` } : undefined
  const silent = new AbortController()
  const either = signal ? AbortSignal.any([signal, silent.signal]) : silent.signal
  const answer = fetch(url, { ...FETCH_OPTIONS, headers, signal: either }).catch((error: Error) => {
    const cause = error.cause as NodeJS.ErrnoException | undefined
    const detail = cause ? ` (${cause.code ?? cause.message})` : ''
    throw new Setback(`the host cannot be reached${detail}`, { unanswered: true })
  })
  const response = await unlessSilent(answer, () => silent.abort())
  if ([200, 206, 416].includes(response.status)) return response
  discard(response)
  throw refusal(url, response)
}

export function discard(response: Response): void {
  response.body?.cancel().catch(() => {})
}

/** Safari cannot iterate over a stream. Leaving the loop early closes the connection. */
export async function* chunksOf(response: Response): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const reader = response.body?.getReader()
  if (!reader) return
  const read = () => unlessSilent(reader.read())
  try {
    for (let chunk = await read(); !chunk.done; chunk = await read()) yield chunk.value
  } catch (error) {
    throw error instanceof Silence ? error : new Setback('the connection was dropped')
  } finally {
    reader.cancel().catch(() => {})
  }
}

function refusal(url: string, { status, statusText, headers }: Response): Error {
  const answer = `the host answered ${status} ${statusText}`.trim()
  if (PASSING_STATUSES.includes(status)) return new Setback(answer, { retryAfterMs: retryAfterMs(headers) })
  if (status === 412) return changedError(shown(url))
  const advice = status === 401 || status === 403 ? ' The file is private, or its link has expired.' : ''
  return ioError(`Cannot read ${shown(url)}: ${answer}.${advice}`)
}

function retryAfterMs(headers: Headers): number {
  const value = headers.get('retry-after') ?? ''
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0
}

/** A browser never says why a request failed. If one that ignores CORS gets through, CORS was the reason. */
async function browserRefusal(url: string, signal?: AbortSignal): Promise<string | null> {
  const { origin, protocol } = new URL(url)
  if (isNode || origin === location.origin) return null
  const reachable = await fetch(url, { ...FETCH_OPTIONS, method: 'HEAD', mode: 'no-cors', signal }).catch(() => null)
  if (reachable) {
    return (
      `the host does not let other sites read it (CORS). Its answers need the headers ` +
      `"Access-Control-Allow-Origin: ${location.origin}" and "Access-Control-Expose-Headers: Content-Range, ETag". ` +
      `If you cannot set them, download the file and open the copy`
    )
  }
  const mixed = location.protocol === 'https:' && protocol === 'http:'
  return mixed ? 'a page that is served over HTTPS cannot read an http:// URL. Try https://' : null
}
