import type { Client, Reply, Request } from '../engine/client.ts'
import type { ArgsOf, Exact, Operation, ReplyOf } from '../engine/operation.ts'
import { frontClient, onPool, type Urgency } from '../engine/pool.ts'
import { unlessAborted } from '../engine/tasks.ts'
import { FloorplanError } from '../error.ts'
import type { Input } from '../sources/input.ts'
import type { CallOptions } from '../types/query.ts'

export type CallExtras = CallOptions & Pick<Request, 'blobs'>

let lastHandle = 0
export const newHandle = (): number => ++lastHandle

/** One table in the workers. Each gets it on first use: the front worker by opening it, the others as a snapshot. */
export class Session {
  bytesRead = 0
  /** The leaves whose statistics the full check has found wrong. */
  distrusted: ReplyOf<'report'>['distrusted'] = []
  readonly #handle = newHandle()
  readonly #closed = new AbortController()
  readonly #holders = new Map<Client, Promise<unknown>>()
  readonly inputs: Input[]
  readonly #request: ArgsOf<'open'>
  #snapshot: Promise<Uint8Array[]> | undefined

  constructor(inputs: Input[], request: ArgsOf<'open'>) {
    this.inputs = inputs
    this.#request = request
  }

  /** Aborts with the caller's signal, and when the table is closed. */
  signal({ signal }: CallOptions = {}): AbortSignal {
    // Always a new one: Node warns of a leak when one signal has more than ten listeners.
    return AbortSignal.any(signal ? [signal, this.#closed.signal] : [this.#closed.signal])
  }

  open(client: Client, options: CallOptions = {}): Promise<Reply<'open'>> {
    const opened = this.#call(client, 'open', this.#request, options, this.inputs)
    void this.#hold(client, opened)
    return opened
  }

  async front<Name extends Operation, Given extends ArgsOf<Name>>(
    operation: Name,
    args: Exact<Name, Given>,
    extras: CallExtras = {},
  ): Promise<Reply<Name>> {
    const client = frontClient()
    this.#closed.signal.throwIfAborted()
    await (this.#holders.get(client) ?? this.open(client))
    return this.#call(client, operation, args, extras)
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

  close(): void {
    this.#closed.abort(new FloorplanError({ code: 'io', message: 'The table is closed.' }))
    for (const client of this.#holders.keys()) client.release(this.#handle)
    this.#holders.clear()
    this.#snapshot = undefined
  }

  #hold(client: Client, attached: Promise<unknown>): Promise<unknown> {
    this.#holders.set(client, attached)
    attached.catch(() => {
      if (this.#holders.delete(client)) client.release(this.#handle)
      this.#snapshot = undefined
    })
    return attached
  }

  async #restore(client: Client): Promise<void> {
    const blobs = await (this.#snapshot ??= this.front('snapshot', {}).then(({ blobs }) => blobs))
    await this.#call(client, 'restore', { keys: this.#request.keys }, { blobs }, this.inputs)
  }

  async #call<Name extends Operation>(
    client: Client,
    operation: Name,
    args: ArgsOf<Name>,
    extras: CallExtras,
    inputs?: Input[],
  ): Promise<Reply<Name>> {
    const reply = await client.call({
      operation,
      handle: this.#handle,
      args: inputs ? args : { ...args, distrusted: this.distrusted },
      blobs: extras.blobs,
      signal: this.signal(extras),
      onProgress: extras.onProgress,
      inputs,
    })
    this.bytesRead += reply.bytesRead
    return reply
  }
}
