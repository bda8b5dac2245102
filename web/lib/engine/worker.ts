import createCore, { type Core } from '#core'
import { FloorplanError } from '../error.ts'
import type { Input } from '../sources/input.ts'
import { isNode } from '../sources/platform.ts'
import type { CallMessage, FromWorker, ToWorker } from './messages.ts'
import { runCall } from './run-call.ts'

const port = (isNode ? process.getBuiltinModule('node:worker_threads').parentPort : self) as unknown as MessagePort
const post = (message: FromWorker, transfer: ArrayBuffer[] = []) => port.postMessage(message, transfer)

const inputsByHandle = new Map<number, Input[]>()
const running = new Map<number, AbortController>()

let start: (core: Promise<Core>) => void
const core = new Promise<Core>((resolve) => (start = resolve))

function instantiate(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
    }).then(resolve, reject)
  })
}

async function serve(message: CallMessage): Promise<void> {
  const { id, handle } = message
  const controller = new AbortController()
  running.set(id, controller)
  if (message.inputs) inputsByHandle.set(handle, message.inputs)
  const inputs = inputsByHandle.get(handle) ?? []
  if (message.operation === 'close') inputsByHandle.delete(handle)
  try {
    await runCall(await core, message, inputs, controller.signal, post)
  } catch (error) {
    // Anything but a failure to read may have left the module's memory in any state.
    if (error instanceof FloorplanError)
      post({ kind: 'failed', id, failure: { code: error.code, message: error.message } })
    else if (error !== controller.signal.reason) post({ kind: 'crashed', reason: String(error) })
  } finally {
    running.delete(id)
  }
}

port.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'start') start(instantiate(data.module))
  else if (data.kind === 'cancel') running.get(data.id)?.abort()
  else void serve(data)
})
