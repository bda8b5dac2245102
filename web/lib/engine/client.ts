import { FloorplanError } from '../error.ts'
import type { Stored } from '../sources/stored.ts'
import type { Finding, NeededKey } from '../types/findings.ts'
import type { CallOptions } from '../types/query.ts'
import type { Answer, Bytes, Fetch, FromWorker, WorkerInputs } from './messages.ts'
import type { ArgsOf, Operation, ReplyOf } from './operation.ts'
import { compiledCore, startThread, type Thread } from './thread.ts'

export interface Request<Name extends Operation = Operation> extends CallOptions {
  operation: Name
  handle: number
  args: ArgsOf<Name>
  blobs?: Uint8Array[]
  /** Further blobs, which the worker reads itself. Those that are bytes are transferred to it. */
  stored?: Stored[]
  inputs?: WorkerInputs
  /** Answers the fetches from inputs that the worker does not have. */
  read?: (fetches: Fetch[]) => Promise<Answer[]>
}

export interface Reply<Name extends Operation> {
  value: ReplyOf<Name>
  blobs: Bytes[]
  /** Of the files that the worker has read itself. */
  bytesRead: number
}

interface Pending {
  resolve: (reply: Reply<never>) => void
  reject: (error: unknown) => void
  request: Request
}

type Refusal = Omit<Finding, 'cause'> & { cause: FloorplanError['code']; neededKeys?: NeededKey[] }

/** WebAssembly's memory never shrinks, so a worker that has this much when it runs out is replaced. */
const REPLACED_AT_BYTES = 256 * 1024 * 1024

const buffersOf = (pieces: object[]) =>
  pieces.flatMap((piece) => (piece instanceof Uint8Array ? [piece.buffer as ArrayBuffer] : []))

const decoder = new TextDecoder()
const parse = (json: Bytes) => (json.length > 0 ? JSON.parse(decoder.decode(json)) : undefined) as never

function errorOf({ neededKeys, ...refusal }: Refusal): FloorplanError {
  const { cause: code, message, start, end } = refusal
  if (code !== 'bad-query')
    return new FloorplanError({ code, message, neededKeys, finding: { ...refusal, cause: code } })
  return new FloorplanError({ code, message, position: start === undefined ? undefined : [start, end ?? start] })
}

/** One worker, and the calls that it has not answered. */
export class Client {
  /** It has died or run out of memory, and the pool starts another for new tasks. */
  isRetired = false
  #isDead = false
  #tasks = 0
  readonly #pending = new Map<number, Pending>()
  readonly #thread: Thread
  #lastId = 0

  constructor(start = startThread) {
    this.#thread = start((message) => this.#receive(message))
    compiledCore().then(
      (module) => this.#thread.post({ kind: 'start', module }),
      (error: unknown) => this.#die(String(error)),
    )
  }

  /** A retired worker is ended once the last such task is over. */
  async run<T>(task: (client: Client) => Promise<T>): Promise<T> {
    this.#tasks++
    try {
      return await task(this)
    } finally {
      if (--this.#tasks === 0 && this.isRetired) this.#die('it was replaced')
    }
  }

  /** A call that is aborted rejects once the worker has stopped it, so that the pool does not give it more till then. */
  call<Name extends Operation>(request: Request<Name>): Promise<Reply<Name>> {
    const { operation, handle, args, blobs = [], stored = [], inputs, signal } = request
    const id = ++this.#lastId
    const cancel = () => this.#thread.post({ kind: 'cancel', id })
    return new Promise<Reply<Name>>((resolve, reject) => {
      signal?.throwIfAborted()
      if (this.#isDead) throw this.#death('it was already gone')
      const json = JSON.stringify(args)
      this.#thread.post(
        { kind: 'call', id, operation, handle, json, blobs: [...blobs, ...stored], inputs },
        buffersOf(stored),
      )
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
    if (!pending) return
    this.#handle(message, pending).catch((error: unknown) => {
      if (message.kind === 'progress' || message.kind === 'read') this.#thread.post({ kind: 'cancel', id: message.id })
      pending.reject(error)
    })
  }

  async #handle(message: Exclude<FromWorker, { kind: 'crashed' }>, { request, resolve }: Pending): Promise<void> {
    switch (message.kind) {
      case 'progress':
        if (!request.signal?.aborted) request.onProgress?.({ done: message.done, total: message.total })
        return
      case 'read': {
        const answers = await request.read!(message.fetches)
        return this.#thread.post({ kind: 'bytes', id: message.id, answers }, buffersOf(answers.flat()))
      }
      case 'cancelled':
        throw request.signal?.reason
      case 'failed':
        throw new FloorplanError(message.failure)
      case 'refused': {
        const error = errorOf(parse(message.outputs[0]))
        if (error.code === 'too-large' && message.memory > REPLACED_AT_BYTES) this.isRetired = true
        throw error
      }
      case 'done': {
        const [json, ...blobs] = message.outputs
        return resolve({ value: parse(json), blobs, bytesRead: message.bytesRead })
      }
    }
  }

  #death(reason: string): FloorplanError {
    const message = `A worker stopped (${reason}), perhaps for lack of memory. The next call starts a new one.`
    return new FloorplanError({ code: 'io', message })
  }

  #die(reason: string): void {
    this.#isDead = this.isRetired = true
    this.#thread.terminate()
    for (const pending of this.#pending.values()) pending.reject(this.#death(reason))
  }
}
