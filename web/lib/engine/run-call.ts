import type { Call, Core } from '#core'
import type { ReadRequest } from '../sources/input.ts'
import { isNode } from '../sources/platform.ts'
import { readRanges } from '../sources/read.ts'
import { readsOf, readStored, sizeOf } from '../sources/stored.ts'
import type { Answer, Bytes, CallMessage, Fetch, FromWorker, WorkerInputs } from './messages.ts'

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
  /** Asks the library's thread. */
  relay: (fetches: Fetch[]) => Promise<Answer[]>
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
  const fetches = Array.from({ length: numbers.length / 3 }, (_, index): Fetch => {
    return { input: numbers[3 * index], start: numbers[3 * index + 1], end: numbers[3 * index + 2] }
  })
  const asked = fetches.filter(({ input }) => !inputs[input])
  const answers = asked.length > 0 ? await relay(asked) : []
  const answerTo = new Map(asked.map((fetch, index) => [fetch, answers[index]]))

  const own: ReadRequest[] = []
  const stored = []
  for (const [index, fetch] of fetches.entries()) {
    const target = () => call.fetchTarget(index)
    const answer = answerTo.get(fetch)
    if (Array.isArray(answer)) stored.push(...readsOf(answer, target))
    else own.push({ ...fetch, input: (inputs[fetch.input] ??= answer!), target })
  }
  await Promise.all([readRanges(own, signal), readStored(stored, signal)])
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
