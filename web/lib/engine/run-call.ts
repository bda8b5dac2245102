import type { Call, Core } from '#core'
import type { ReadRequest } from '../sources/input.ts'
import { isNode } from '../sources/platform.ts'
import { readRanges } from '../sources/read.ts'
import { readsOf, readStored, sizeOf, type Stored } from '../sources/stored.ts'
import type { Bytes, CallMessage, Fetch, FromWorker, WorkerInputs } from './messages.ts'

const [DONE, NEEDS_BYTES, , FAILED] = [0, 1, 2, 3]
const SLICE_MS = 10

const encoder = new TextEncoder()
let lastBreath = 0

/** Lets messages in. A timer would do, but browsers stretch those to 4 ms or, in a hidden tab, to a second. */
export async function breathe(): Promise<void> {
  await new Promise<unknown>((resolve) => {
    if (isNode) return setImmediate(resolve)
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => resolve(port1.close())
    port2.postMessage(null)
  })
  lastBreath = performance.now()
}

/** What a call needs of its worker. */
export interface CallContext {
  inputs: WorkerInputs
  signal: AbortSignal
  post: (message: FromWorker, transfer?: ArrayBuffer[]) => void
  /** Gets bytes from the library's thread. */
  relay: (fetches: Fetch[]) => Promise<Stored[][]>
}

async function addInputs(call: Call, { json, blobs }: CallMessage, signal: AbortSignal): Promise<void> {
  const spooled = []
  for (const [index, stored] of [encoder.encode(json), ...blobs.splice(0)].entries()) {
    if (stored instanceof Uint8Array) {
      call.addInput(stored.length).set(stored)
    } else {
      call.addInput(sizeOf(stored))
      spooled.push({ stored, target: () => call.input(index) })
    }
  }
  if (spooled.length > 0) await readStored(spooled, signal)
}

/** Returns how many bytes it has read from the files that the worker reads itself. */
async function fillFetches(call: Call, { inputs, signal, relay }: CallContext): Promise<number> {
  const numbers = call.fetches()
  const own: ReadRequest[] = []
  const relayed: { fetch: Fetch; target: () => Uint8Array }[] = []
  for (let index = 0; index < numbers.length / 3; index++) {
    const [input, start, end] = numbers.subarray(3 * index, 3 * index + 3)
    const target = () => call.fetchTarget(index)
    if (inputs[input]) own.push({ input: inputs[input], start, end, target })
    else relayed.push({ fetch: { input, start, end }, target })
  }
  await readRanges(own, signal)
  if (relayed.length > 0) {
    const pieces = await relay(relayed.map(({ fetch }) => fetch))
    await readStored(
      relayed.flatMap(({ target }, index) => readsOf(pieces[index], target)),
      signal,
    )
  }
  return own.reduce((total, { start, end }) => total + end - start, 0)
}

/** Steps one call of the core to its end, reading what it asks for. */
export async function runCall(core: Core, message: CallMessage, context: CallContext): Promise<void> {
  const { id, operation, handle } = message
  const { signal, post } = context
  const call = new core.Call(operation, handle)
  try {
    await addInputs(call, message, signal)
    let bytesRead = 0
    let state: number
    lastBreath = performance.now()
    while ((state = call.step()) !== DONE && state !== FAILED) {
      if (state === NEEDS_BYTES) bytesRead += await fillFetches(call, context)
      if (state !== NEEDS_BYTES || performance.now() - lastBreath > SLICE_MS) {
        if (call.total() > 0) post({ kind: 'progress', id, done: call.done(), total: call.total() })
        await breathe()
      }
      signal.throwIfAborted()
    }
    const outputs = Array.from({ length: call.outputCount() }, (_, index): Bytes => call.output(index).slice())
    const memory = call.output(0).buffer.byteLength
    post(
      { kind: state === DONE ? 'done' : 'refused', id, outputs, bytesRead, memory },
      outputs.map(({ buffer }) => buffer),
    )
  } finally {
    call.delete()
  }
}
