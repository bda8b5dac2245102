import { FloorplanError } from '../../error.ts'
import { changedError, ioError } from '../failure.ts'
import { isNode } from '../platform.ts'
import { chunksIn } from '../single.ts'
import { discard, type Resource, send, shown } from './host.ts'

const RETRY_DELAYS_MS = [100, 400, 1600]
const THROTTLED_DELAYS_MS = [200, 400, 800, 1600, 3200, 6400]
const LONGEST_RETRY_AFTER_MS = 30_000
/** Hugging Face counts requests in windows of five minutes. */
const LONGEST_THROTTLING_MS = 300_000
/** Far more than a page of any listing takes. */
const MOST_TEXT_BYTES = 32 * 2 ** 20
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

  /** How long to wait once so many tries have failed before this one, or nothing if it is time to give up. */
  delayMs(tries: number): number | undefined {
    if (tries >= RETRY_DELAYS_MS.length || this.retryAfterMs > LONGEST_RETRY_AFTER_MS) return undefined
    return Math.max(RETRY_DELAYS_MS[tries], this.retryAfterMs)
  }
}

/** A service that asks for fewer requests. The delays are partly random, so that those refused together spread out. */
export class Throttling extends Setback {
  override delayMs(tries: number): number | undefined {
    if (tries >= THROTTLED_DELAYS_MS.length || this.retryAfterMs > LONGEST_THROTTLING_MS) return undefined
    return this.retryAfterMs + (THROTTLED_DELAYS_MS[tries] * (1 + Math.random())) / 2
  }
}

/** A host that has gone silent. It is asked only once more, since each try takes so long. */
class Silence extends Setback {
  constructor() {
    super(`the host sent nothing for ${SILENCE_MS / 1000} seconds`)
  }

  override delayMs(tries: number): number | undefined {
    return tries === 0 ? RETRY_DELAYS_MS[0] : undefined
  }
}

/** An answer that says no, and would again. */
export class Refusal extends FloorplanError {
  readonly status: number

  constructor(resource: Resource, { status }: Response, reason: string) {
    super({ code: 'io', message: `Cannot read ${shown(resource)}: ${reason}.` })
    this.status = status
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

/** Runs `attempt` until it meets no setback, a few times at most. */
export async function retrying<T>(
  resource: Resource,
  signal: AbortSignal | undefined,
  attempt: () => Promise<T>,
): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt()
    } catch (error) {
      signal?.throwIfAborted()
      if (!(error instanceof Setback)) throw error
      const delay = error.delayMs(tries)
      if (delay === undefined) {
        const reason = (error.unanswered && (await browserRefusal(resource, signal))) || error.message
        throw ioError(`Cannot read ${shown(resource)}: ${reason}.`)
      }
      await sleep(delay, signal)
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
 * Only ever a GET, since presigned URLs refuse HEAD and hosts give it compressed lengths, and with no header of our own
 * but a plain `Range`, which needs no CORS preflight. Any answer but 200, 206 and 416 is thrown.
 */
export async function get(resource: Resource, range: string | null, signal?: AbortSignal): Promise<Response> {
  const headers = range ? { range: `bytes=${range}` } : undefined
  const silent = new AbortController()
  const either = signal ? AbortSignal.any([signal, silent.signal]) : silent.signal
  const answer = send(resource, { ...FETCH_OPTIONS, headers, signal: either }).catch((error: Error) => {
    // A source's own fetch may know better what is wrong.
    if (error.name === 'FloorplanError') throw error
    const cause = error.cause as NodeJS.ErrnoException | undefined
    const detail = cause ? ` (${cause.code ?? cause.message})` : ''
    throw new Setback(`the host cannot be reached${detail}`, { unanswered: true })
  })
  const response = await unlessSilent(answer, () => silent.abort())
  if ([200, 206, 416].includes(response.status)) return response
  const explained = await resource.host?.explain?.(response, resource)
  discard(response)
  throw explained ?? refusal(resource, response)
}

/** A whole answer as text, with its headers. */
export function getText(resource: Resource, signal?: AbortSignal): Promise<{ text: string; headers: Headers }> {
  return retrying(resource, signal, async () => {
    const response = await get(resource, null, signal)
    return { text: await textOf(response, resource), headers: response.headers }
  })
}

export async function textOf(response: Response, resource: Resource): Promise<string> {
  const decoder = new TextDecoder()
  let text = ''
  for await (const chunk of chunksOf(response)) {
    text += decoder.decode(chunk, { stream: true })
    if (text.length > MOST_TEXT_BYTES) throw ioError(`Cannot read ${shown(resource)}: the answer is too long.`)
  }
  return text
}

/** Leaving the loop early closes the connection. */
export async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  try {
    if (body) yield* chunksIn(body, unlessSilent)
  } catch (error) {
    throw error instanceof Silence ? error : new Setback('the connection was dropped')
  }
}

function refusal(resource: Resource, response: Response): Error {
  const { status, statusText, headers } = response
  const answer = `the host answered ${status} ${statusText}`.trim()
  if (PASSING_STATUSES.includes(status)) return new Setback(answer, { retryAfterMs: retryAfterMs(headers) })
  if (status === 412) return changedError(shown(resource))
  if (status !== 401 && status !== 403) return new Refusal(resource, response, answer)
  const advice = resource.host?.headers
    ? 'The credential is wrong, has expired, or does not cover this file'
    : 'The file is private, or its link has expired'
  return new Refusal(resource, response, `${answer}. ${advice}`)
}

export function retryAfterMs(headers: Headers): number {
  const value = headers.get('retry-after') ?? ''
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0
}

/**
 * A browser never says why a request failed. If one that ignores CORS gets through, the answer lacked CORS headers. Its
 * status stays hidden, and many hosts that allow other sites leave those headers off their errors.
 */
async function browserRefusal({ url, host }: Resource, signal?: AbortSignal): Promise<string | null> {
  const { origin, protocol } = new URL(url)
  if (isNode || origin === location.origin) return null
  const reachable = await fetch(url, { ...FETCH_OPTIONS, method: 'HEAD', mode: 'no-cors', signal }).catch(() => null)
  if (reachable) {
    const needed = [
      `"Access-Control-Allow-Origin: ${location.origin}"`,
      ...(host?.headers ? [`"Access-Control-Allow-Headers: ${Object.keys(host.headers).join(', ')}, range"`] : []),
      `"Access-Control-Expose-Headers: Content-Range, ETag"`,
    ]
    return (
      `the host answered, but the browser hides what it said. Either the file is missing or private, which opening its ` +
      `address in a tab will show, or the host does not let other sites read it (CORS). Then its answers need the ` +
      `headers ${needed.join(' and ')}. If you cannot set them, download the file and open the copy`
    )
  }
  const mixed = location.protocol === 'https:' && protocol === 'http:'
  return mixed ? 'a page that is served over HTTPS cannot read an http:// URL. Try https://' : null
}
