import type { Client, Reply, Request } from '../engine/client.ts'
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
  distrusted: object[] = []
  readonly #handle = newHandle()
  readonly #closed = new AbortController()
  readonly #holders = new Map<Client, Promise<unknown>>()
  readonly inputs: Input[]
  readonly #request: { keys: object }
  #snapshot: Promise<Uint8Array[]> | undefined

  constructor(inputs: Input[], request: { keys: object }) {
    this.inputs = inputs
    this.#request = request
  }

  /** Aborts with the caller's signal, and when the table is closed. */
  signal({ signal }: CallOptions = {}): AbortSignal {
    // Always a new one: Node warns of a leak when one signal has more than ten listeners.
    return AbortSignal.any(signal ? [signal, this.#closed.signal] : [this.#closed.signal])
  }

  open<T>(client: Client, options: CallOptions = {}): Promise<Reply<T>> {
    const opened = this.#call<T>(client, 'open', this.#request, options, this.inputs)
    void this.#hold(client, opened)
    return opened
  }

  async front<T>(operation: string, args: object = {}, extras: CallExtras = {}): Promise<Reply<T>> {
    const client = frontClient()
    this.#closed.signal.throwIfAborted()
    await (this.#holders.get(client) ?? this.open(client))
    return this.#call<T>(client, operation, args, extras)
  }

  pooled<T>(urgency: Urgency, operation: string, args: object, extras: CallExtras): Promise<Reply<T>> {
    const signal = this.signal(extras)
    const reply = onPool(urgency, signal, async (client) => {
      await (this.#holders.get(client) ?? this.#hold(client, this.#restore(client)))
      return this.#call<T>(client, operation, args, extras)
    })
    return unlessAborted(reply, signal)
  }

  close(): void {
    this.#closed.abort(new FloorplanError({ code: 'io', message: 'The table is closed.' }))
    for (const client of this.#holders.keys()) client.call({ operation: 'close', handle: this.#handle }).catch(() => {})
    this.#holders.clear()
    this.#snapshot = undefined
  }

  #hold(client: Client, attached: Promise<unknown>): Promise<unknown> {
    this.#holders.set(client, attached)
    attached.catch(() => {
      if (this.#holders.delete(client)) client.call({ operation: 'close', handle: this.#handle }).catch(() => {})
      this.#snapshot = undefined
    })
    return attached
  }

  async #restore(client: Client): Promise<void> {
    const blobs = await (this.#snapshot ??= this.front('snapshot').then(({ blobs }) => blobs))
    await this.#call(client, 'restore', { keys: this.#request.keys }, { blobs }, this.inputs)
  }

  async #call<T>(
    client: Client,
    operation: string,
    args: object,
    extras: CallExtras,
    inputs?: Input[],
  ): Promise<Reply<T>> {
    const reply = await client.call<T>({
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
