import { FloorplanError } from '../error.ts'
import type { Input } from '../sources/input.ts'
import type { Finding, NeededKey } from '../types/findings.ts'
import type { CallOptions } from '../types/query.ts'
import type { Bytes, FromWorker } from './messages.ts'
import type { ArgsOf, Operation, ReplyOf } from './operation.ts'
import { compiledCore, startThread } from './thread.ts'

export interface Request<Name extends Operation = Operation> extends CallOptions {
  operation: Name
  handle: number
  args: ArgsOf<Name>
  blobs?: Uint8Array[]
  inputs?: Input[]
}

export interface Reply<Name extends Operation> {
  value: ReplyOf<Name>
  blobs: Bytes[]
  bytesRead: number
}

interface Pending {
  resolve(reply: Reply<never>): void
  reject(error: unknown): void
  request: Request
}

type Refusal = Omit<Finding, 'cause'> & { cause: FloorplanError['code']; neededKeys?: NeededKey[] }

const decoder = new TextDecoder()
const parse = (json: Bytes) => (json.length > 0 ? JSON.parse(decoder.decode(json)) : undefined) as never

function errorOf({ neededKeys, ...refusal }: Refusal): FloorplanError {
  const { cause: code, message, start, end } = refusal
  if (code !== 'bad-query')
    return new FloorplanError({ code, message, neededKeys, finding: { ...refusal, cause: code } })
  return new FloorplanError({ code, message, position: start === undefined ? undefined : [start, end ?? start] })
}

/** One worker, and the calls that it has not answered. Once it dies it stays dead, and the pool starts another. */
export class Client {
  isDead = false
  readonly #pending = new Map<number, Pending>()
  readonly #thread = startThread((message) => this.#receive(message))
  #lastId = 0

  constructor() {
    compiledCore().then(
      (module) => this.#thread.post({ kind: 'start', module }),
      (error: unknown) => this.#die(String(error)),
    )
  }

  call<Name extends Operation>(request: Request<Name>): Promise<Reply<Name>> {
    const { operation, handle, args, blobs = [], inputs, signal } = request
    const id = ++this.#lastId
    const cancel = () => {
      this.#thread.post({ kind: 'cancel', id })
      this.#pending.get(id)?.reject(signal?.reason)
    }
    return new Promise<Reply<Name>>((resolve, reject) => {
      signal?.throwIfAborted()
      if (this.isDead) throw this.#death('it was already gone')
      this.#thread.post({ kind: 'call', id, operation, handle, json: JSON.stringify(args), blobs, inputs })
      this.#pending.set(id, { resolve, reject, request })
      this.#thread.setBusy(true)
      signal?.addEventListener('abort', cancel)
    }).finally(() => {
      signal?.removeEventListener('abort', cancel)
      this.#pending.delete(id)
      if (this.#pending.size === 0) this.#thread.setBusy(false)
    })
  }

  /** Frees what the worker keeps under a handle. */
  release(handle: number): void {
    this.call({ operation: 'close', handle, args: {} }).catch(() => {})
  }

  #receive(message: FromWorker): void {
    if (message.kind === 'crashed') return this.#die(message.reason)
    const pending = this.#pending.get(message.id)
    try {
      if (message.kind === 'progress')
        return pending?.request.onProgress?.({ done: message.done, total: message.total })
      if (message.kind === 'failed') throw new FloorplanError(message.failure)
      const [json, ...blobs] = message.outputs
      if (message.kind === 'refused') throw errorOf(parse(json))
      pending?.resolve({ value: parse(json), blobs, bytesRead: message.bytesRead })
    } catch (error) {
      pending?.reject(error)
    }
  }

  #death(reason: string): FloorplanError {
    const message = `A worker stopped (${reason}), perhaps for lack of memory. The next call starts a new one.`
    return new FloorplanError({ code: 'io', message })
  }

  #die(reason: string): void {
    this.isDead = true
    this.#thread.terminate()
    for (const pending of this.#pending.values()) pending.reject(this.#death(reason))
  }
}
