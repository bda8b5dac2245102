import type { Call, Core } from '#core'
import type { Input, ReadRequest } from '../sources/input.ts'
import { isNode } from '../sources/platform.ts'
import { readRanges } from '../sources/read.ts'
import type { Bytes, CallMessage, FromWorker } from './messages.ts'

const [DONE, NEEDS_BYTES, , FAILED] = [0, 1, 2, 3]
const SLICE_MS = 10

const encoder = new TextEncoder()
let lastBreath = 0

/** Lets messages in. A timer would do, but browsers stretch those to 4 ms or, in a hidden tab, to a second. */
async function breathe(): Promise<void> {
  await new Promise<unknown>((resolve) => {
    if (isNode) return setImmediate(resolve)
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => resolve(port1.close())
    port2.postMessage(null)
  })
  lastBreath = performance.now()
}

async function fillFetches(call: Call, inputs: Input[], signal: AbortSignal): Promise<number> {
  const numbers = call.fetches()
  const requests = Array.from({ length: numbers.length / 3 }, (_, index): ReadRequest => {
    const [input, start, end] = numbers.subarray(3 * index)
    return { input: inputs[input], start, end, target: () => call.fetchTarget(index) }
  })
  await readRanges(requests, signal)
  return requests.reduce((total, { start, end }) => total + end - start, 0)
}

/** Steps one call of the core to its end, reading what it asks for. */
export async function runCall(
  core: Core,
  { id, operation, handle, json, blobs }: CallMessage,
  inputs: Input[],
  signal: AbortSignal,
  post: (message: FromWorker, transfer?: ArrayBuffer[]) => void,
): Promise<void> {
  const call = new core.Call(operation, handle)
  try {
    for (const blob of [encoder.encode(json), ...blobs]) call.addInput(blob.length).set(blob)
    let bytesRead = 0
    let state: number
    lastBreath = performance.now()
    while ((state = call.step()) !== DONE && state !== FAILED) {
      if (state === NEEDS_BYTES) bytesRead += await fillFetches(call, inputs, signal)
      if (state !== NEEDS_BYTES || performance.now() - lastBreath > SLICE_MS) {
        if (call.total() > 0) post({ kind: 'progress', id, done: call.done(), total: call.total() })
        await breathe()
      }
      signal.throwIfAborted()
    }
    const outputs = Array.from({ length: call.outputCount() }, (_, index): Bytes => call.output(index).slice())
    post(
      { kind: state === DONE ? 'done' : 'refused', id, outputs, bytesRead },
      outputs.map(({ buffer }) => buffer),
    )
  } finally {
    call.delete()
  }
}
