import type { Client, Reply, Request } from '../engine/client.ts'
import type { Answer, Bytes, Fetch, WorkerInputs } from '../engine/messages.ts'
import type { ArgsOf, Exact, Operation, ReplyOf } from '../engine/operation.ts'
import { onFront, onPool, type Urgency } from '../engine/pool.ts'
import { unlessAborted } from '../engine/tasks.ts'
import { FloorplanError } from '../error.ts'
import type { Input, UrlOrigin } from '../sources/input.ts'
import { isNode } from '../sources/platform.ts'
import { readBytes } from '../sources/read.ts'
import { readsOf, readStored, type Stored } from '../sources/stored.ts'
import type { Range } from '../types/findings.ts'
import type { CallOptions } from '../types/query.ts'
import { Spill, type Ticket } from './spill.ts'
import { UrlCache } from './url-cache.ts'

export interface CallExtras extends CallOptions, Pick<Request, 'blobs'> {
  /** Bytes of a spill, which the core gets as further blobs after `blobs`. */
  spilled?: Ticket[]
}

/** The input that is all of a table's footers: `kFootersSource` in core/table/manifest.h. */
const FOOTERS = -1

/** A worker gets so many of a table's files at once, and asks for the others when it needs them. */
const INPUTS_SENT = 16

let lastHandle = 0
export const newHandle = (): number => ++lastHandle

const isUrl = (input: Input): input is Input<UrlOrigin> => input.origin.kind === 'url'

/** No worker fetches from a URL itself. */
const forWorker = (inputs: Input[]): WorkerInputs =>
  inputs.slice(0, INPUTS_SENT).map((input) => (isUrl(input) ? undefined : input))

function removeAll(spills: Set<Spill>): void {
  for (const spill of spills) void spill.remove()
}

/** A table that is dropped without being closed gives its disk space back too. */
const unclosed = new FinalizationRegistry(removeAll)

/** Apart from Session, so that nothing in the set refers to the session and keeps it from being collected. */
function addSpill(spills: Set<Spill>, isEncrypted: boolean): Spill {
  const spill: Spill = new Spill({ isEncrypted, onRemove: () => spills.delete(spill) })
  spills.add(spill)
  return spill
}

/** One table in the workers. Each gets it on first use: the front worker by opening it, the others from its manifest. */
export class Session {
  /** The leaves whose statistics the full check has found wrong. */
  distrusted: ReplyOf<'report'>['distrusted'] = []
  readonly #handle = newHandle()
  readonly #closed = new AbortController()
  readonly #holders = new Map<Client, Promise<unknown>>()
  readonly #spills = new Set<Spill>()
  readonly #inputs: Input[]
  readonly #request: ArgsOf<'open'>
  readonly #urls: UrlCache
  #bytesReadByWorkers = 0
  #manifest: Promise<Uint8Array[]> | undefined

  constructor(inputs: Input[], request: ArgsOf<'open'>) {
    this.#inputs = inputs
    this.#request = request
    this.#urls = new UrlCache(this.createSpill())
    unclosed.register(this, this.#spills)
  }

  get bytesRead(): number {
    return this.#bytesReadByWorkers + this.#urls.bytesFetched
  }

  /** Aborts with the caller's signal, and when the table is closed. */
  signal({ signal }: CallOptions = {}): AbortSignal {
    // Always a new one: Node warns of a leak when one signal has more than ten listeners.
    return AbortSignal.any(signal ? [signal, this.#closed.signal] : [this.#closed.signal])
  }

  /** Closes the session if it fails. */
  async open(options: CallOptions): Promise<Reply<'open'>> {
    try {
      return await onFront(options.signal, (client) => this.#open(client, options))
    } catch (error) {
      this.close()
      throw error
    }
  }

  front<Name extends Operation, Given extends ArgsOf<Name>>(
    operation: Name,
    args: Exact<Name, Given>,
    extras: CallExtras = {},
  ): Promise<Reply<Name>> {
    return onFront(this.signal(extras), async (client) => {
      this.#closed.signal.throwIfAborted()
      await (this.#holders.get(client) ?? this.#open(client))
      return this.#call(client, operation, args, extras)
    })
  }

  pooled<Name extends Operation, Given extends ArgsOf<Name>>(
    urgency: Urgency,
    operation: Name,
    args: Exact<Name, Given>,
    extras: CallExtras,
  ): Promise<Reply<Name>> {
    const signal = this.signal(extras)
    const reply = onPool(urgency, signal, async (client) => {
      await (this.#holders.get(client) ?? this.#hold(client, this.#restore(client)))
      return this.#call(client, operation, args, extras)
    })
    return unlessAborted(reply, signal)
  }

  /** It is removed when the table is closed, if not before. */
  createSpill(): Spill {
    this.#closed.signal.throwIfAborted()
    const { footer, columns } = this.#request.keys
    // A browser's files outlive a crash. Node's have no name, but their blocks may stay on the disk. A page that is not
    // a secure context has neither the cipher nor such files.
    const isEncrypted = isNode ? footer !== undefined || columns.length > 0 : isSecureContext
    return addSpill(this.#spills, isEncrypted)
  }

  async readBytes(fetch: Fetch, signal: AbortSignal): Promise<Bytes> {
    const input = this.#inputs[fetch.input]
    if (!isUrl(input)) return readBytes(input, fetch.start, fetch.end, signal)
    const bytes = new Uint8Array(fetch.end - fetch.start)
    const [pieces] = await this.#readUrls([fetch], signal)
    await readStored(
      readsOf(pieces, () => bytes),
      signal,
    )
    return bytes
  }

  close(): void {
    this.#closed.abort(new FloorplanError({ code: 'io', message: 'The table is closed.' }))
    for (const client of this.#holders.keys()) client.release(this.#handle)
    this.#holders.clear()
    this.#manifest = undefined
    removeAll(this.#spills)
  }

  #open(client: Client, options: CallOptions = {}): Promise<Reply<'open'>> {
    const opened = this.#call(client, 'open', this.#request, options, forWorker(this.#inputs))
    void this.#hold(client, opened)
    return opened
  }

  #hold(client: Client, attached: Promise<unknown>): Promise<unknown> {
    this.#holders.set(client, attached)
    attached.catch(() => {
      if (this.#holders.delete(client)) client.release(this.#handle)
      this.#manifest = undefined
    })
    return attached
  }

  async #restore(client: Client): Promise<void> {
    const blobs = await (this.#manifest ??= this.front('manifest', {}).then(({ blobs }) => blobs))
    await this.#call(client, 'restore', { keys: this.#request.keys }, { blobs }, forWorker(this.#inputs))
  }

  async #answer(fetches: Fetch[], signal: AbortSignal): Promise<Answer[]> {
    // A call loads its footers before it reads anything else, so no round mixes the two.
    if (fetches[0].input === FOOTERS) return this.#readFooters(fetches, signal)
    const pieces = (
      await this.#readUrls(
        fetches.filter((fetch) => this.#isOfUrl(fetch)),
        signal,
      )
    ).values()
    return fetches.map((fetch) => (this.#isOfUrl(fetch) ? pieces.next().value! : this.#inputs[fetch.input]))
  }

  #isOfUrl({ input }: Fetch): boolean {
    return input !== FOOTERS && isUrl(this.#inputs[input])
  }

  async #readFooters(fetches: Fetch[], signal: AbortSignal): Promise<Stored[][]> {
    const ranges = fetches.map(({ start, end }): Range => [start, end])
    const { blobs } = await this.front('footers', { ranges }, { signal })
    return blobs.map((bytes) => [bytes])
  }

  #readUrls(fetches: Fetch[], signal: AbortSignal): Promise<Stored[][]> {
    const ranges = fetches.map((fetch) => ({ ...fetch, input: this.#inputs[fetch.input] as Input<UrlOrigin> }))
    return this.#urls.read(ranges, signal)
  }

  async #call<Name extends Operation>(
    client: Client,
    operation: Name,
    args: ArgsOf<Name>,
    extras: CallExtras,
    inputs?: WorkerInputs,
  ): Promise<Reply<Name>> {
    const signal = this.signal(extras)
    let bytesOfUrls = 0
    const reply = await client.call({
      operation,
      handle: this.#handle,
      args: inputs ? args : { ...args, distrusted: this.distrusted },
      blobs: extras.blobs,
      stored: extras.spilled?.map((ticket) => ticket.locate()),
      signal,
      onProgress: extras.onProgress,
      inputs,
      read: (fetches) => {
        for (const fetch of fetches) bytesOfUrls += this.#isOfUrl(fetch) ? fetch.end - fetch.start : 0
        return this.#answer(fetches, signal)
      },
    })
    this.#bytesReadByWorkers += reply.bytesRead
    return { ...reply, bytesRead: reply.bytesRead + bytesOfUrls }
  }
}
