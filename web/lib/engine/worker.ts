import createCore, { type Core } from '#core'
import { FloorplanError } from '../error.ts'
import { isNode } from '../sources/platform.ts'
import type { Answer, CallMessage, Fetch, FromWorker, ToWorker, WorkerInputs } from './messages.ts'
import { breathe, runCall } from './run-call.ts'
import { unlessAborted } from './tasks.ts'

const port = (isNode ? process.getBuiltinModule('node:worker_threads').parentPort : self) as unknown as MessagePort
const post = (message: FromWorker, transfer: ArrayBuffer[] = []) => port.postMessage(message, transfer)

const inputsByHandle = new Map<number, WorkerInputs>()
const running = new Map<number, AbortController>()
const awaitingBytes = new Map<number, (answers: Answer[]) => void>()

let start: (core: Promise<Core>) => void
const core = new Promise<Core>((resolve) => (start = resolve))

function instantiate(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
    }).then(resolve, reject)
  })
}

function relay(id: number, fetches: Fetch[], signal: AbortSignal): Promise<Answer[]> {
  signal.throwIfAborted()
  post({ kind: 'read', id, fetches })
  return unlessAborted(new Promise<Answer[]>((resolve) => awaitingBytes.set(id, resolve)), signal)
}

async function serve(message: CallMessage): Promise<void> {
  const { id, handle } = message
  const controller = new AbortController()
  const { signal } = controller
  running.set(id, controller)
  if (message.inputs) inputsByHandle.set(handle, message.inputs)
  const inputs = inputsByHandle.get(handle) ?? []
  if (message.operation === 'close') inputsByHandle.delete(handle)
  try {
    // In a busy worker, the message that cancels this call may be waiting right behind it.
    if (running.size > 1) await breathe()
    const ready = await core
    signal.throwIfAborted()
    await runCall(ready, message, { inputs, signal, post, relay: (fetches) => relay(id, fetches, signal) })
  } catch (error) {
    // Anything but a failure to read may have left the module's memory in any state.
    if (error instanceof FloorplanError)
      post({ kind: 'failed', id, failure: { code: error.code, message: error.message } })
    else if (error === signal.reason) post({ kind: 'cancelled', id })
    else post({ kind: 'crashed', reason: String(error) })
  } finally {
    running.delete(id)
    awaitingBytes.delete(id)
  }
}

port.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'start') start(instantiate(data.module))
  else if (data.kind === 'cancel') running.get(data.id)?.abort()
  else if (data.kind === 'bytes') awaitingBytes.get(data.id)?.(data.answers)
  else void serve(data)
})
