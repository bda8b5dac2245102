import createCore, { type Core } from '#core'
import { FloorplanError } from '../error.ts'
import { isNode } from '../sources/platform.ts'
import {
  type Answer,
  type CallMessage,
  type Fetch,
  type FromWorker,
  HERE,
  type ToWorker,
  type WorkerInputs,
} from './messages.ts'
import { breathe, type CallContext, runCall } from './run-call.ts'
import { unlessAborted } from './tasks.ts'

function instantiate(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
    }).then(resolve, reject)
  })
}

/** One instance of the core, and the calls that it is running. */
export class CoreServer {
  readonly #post: CallContext['post']
  readonly #inputsByHandle = new Map<number, WorkerInputs>()
  readonly #running = new Map<number, AbortController>()
  readonly #awaitingBytes = new Map<number, (answers: Answer[]) => void>()
  #start!: (core: Promise<Core>) => void
  readonly #core = new Promise<Core>((resolve) => (this.#start = resolve))

  constructor(post: CallContext['post']) {
    this.#post = post
  }

  receive(message: ToWorker): void {
    if (message.kind === 'start') this.#start(instantiate(message.module))
    else if (message.kind === 'cancel') this.#running.get(message.id)?.abort()
    else if (message.kind === 'bytes') this.#awaitingBytes.get(message.id)?.(message.answers)
    else void this.#serve(message)
  }

  #relay(id: number, fetches: Fetch[], signal: AbortSignal): Promise<Answer[]> {
    signal.throwIfAborted()
    this.#post({ kind: 'read', id, fetches })
    return unlessAborted(new Promise<Answer[]>((resolve) => this.#awaitingBytes.set(id, resolve)), signal)
  }

  async #serve(message: CallMessage): Promise<void> {
    const { id, handle } = message
    const controller = new AbortController()
    const { signal } = controller
    this.#running.set(id, controller)
    if (message.inputs) this.#inputsByHandle.set(handle, message.inputs)
    const inputs = this.#inputsByHandle.get(handle) ?? []
    if (message.operation === 'close') this.#inputsByHandle.delete(handle)
    try {
      // In a busy worker, the message that cancels this call may be waiting right behind it.
      if (this.#running.size > 1) await breathe()
      const core = await this.#core
      signal.throwIfAborted()
      const relay = (fetches: Fetch[]) => this.#relay(id, fetches, signal)
      await runCall(core, message, { inputs, signal, post: this.#post, relay })
    } catch (error) {
      this.#post(endOf(id, error, signal))
    } finally {
      this.#running.delete(id)
      this.#awaitingBytes.delete(id)
    }
  }
}

/** Anything but a failure to read may have left the module's memory in any state. */
function endOf(id: number, error: unknown, signal: AbortSignal): FromWorker {
  if (error instanceof FloorplanError)
    return { kind: 'failed', id, failure: { code: error.code, message: error.message } }
  return error === signal.reason ? { kind: 'cancelled', id } : { kind: 'crashed', reason: String(error) }
}

if (!import.meta.url.endsWith(HERE)) {
  const port = (isNode ? process.getBuiltinModule('node:worker_threads').parentPort : self) as unknown as MessagePort
  const server = new CoreServer((message, transfer = []) => port.postMessage(message, transfer))
  port.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => server.receive(data))
}
