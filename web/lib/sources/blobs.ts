import { BlobReader } from './blob-reader.ts'
import { changedError, ioError } from './failure.ts'
import type { BlobOrigin, Input, ReadRequest } from './input.ts'
import { isNode } from './platform.ts'

/** A joined Blob is read piece after piece, so a few at once keep more of the browser's threads busy. */
const READS_AT_ONCE = 4
const FEWEST_RANGES_PER_READ = 4
/** So little is read sooner by blocking than through a stream and the event loop. */
const BRIEF = { ranges: 8, bytes: 320 * 1024 }

type BlobInput = Input<BlobOrigin>
type BlobRequest = ReadRequest<BlobOrigin>

const ALL_ENDINGS = 16 * 1024
const SHORTEST_ENDING = 512

export function blobInput(blob: Blob, path: string): BlobInput {
  if (isNode) requireCloneable(blob)
  return { path, size: blob.size, origin: { kind: 'blob', blob } }
}

function requireCloneable(blob: Blob): void {
  try {
    structuredClone(blob)
  } catch {
    throw ioError("Node cannot share a Blob from fs.openAsBlob between threads. Pass the file's path instead.")
  }
}

/**
 * Once a file changes on disk, the File API has its reads fail, but Firefox gives the new bytes. There a change is
 * known by the file's ending, which holds the footer and moves whenever any page changes in size.
 */
export async function watchForChanges(inputs: BlobInput[]): Promise<void> {
  if (isNode || !navigator.userAgent.includes('Firefox')) return
  const length = Math.max(SHORTEST_ENDING, Math.floor(ALL_ENDINGS / inputs.length))
  const endings = await readEndings(inputs, () => length)
  inputs.forEach(({ origin }, i) => (origin.ending = endings[i]))
}

async function readEndings(inputs: BlobInput[], lengthOf: (input: BlobInput) => number): Promise<Uint8Array[]> {
  const requests = inputs.map((input): BlobRequest => {
    const ending = new Uint8Array(Math.min(lengthOf(input), input.size))
    return { input, start: input.size - ending.length, end: input.size, target: () => ending }
  })
  await readShared(requests)
  return requests.map(({ target }) => target())
}

export async function readBlobs(requests: BlobRequest[]): Promise<void> {
  await readShared(requests)
  const watched = [...new Set(requests.map(({ input }) => input))].filter(({ origin }) => origin.ending)
  const endings = await readEndings(watched, ({ origin }) => origin.ending!.length)
  const changed = watched.find(({ origin }, i) => endings[i].some((byte, at) => byte !== origin.ending![at]))
  if (changed) throw changedError(changed.path)
}

async function readShared(requests: BlobRequest[]): Promise<void> {
  if (requests.length === 0 || readBriefly(requests)) return
  const share = Math.max(FEWEST_RANGES_PER_READ, Math.ceil(requests.length / READS_AT_ONCE))
  const reads = []
  for (let at = 0; at < requests.length; at += share) reads.push(readOrBlame(requests.slice(at, at + share)))
  await Promise.all(reads)
}

async function readOrBlame(requests: BlobRequest[]): Promise<void> {
  if (await readStreaming(requests)) return
  if (requests.length === 1) throw changedError(requests[0].input.path)
  // One by one, to learn which file it is.
  await Promise.all(requests.map((request) => readOrBlame([request])))
}

/** Each read costs a browser most of a millisecond whatever its size, so ranges are read as one Blob. */
function joined(requests: BlobRequest[]): Blob {
  const slices = requests.map(({ input, start, end }) => input.origin.blob.slice(start, end))
  return slices.length === 1 ? slices[0] : new Blob(slices)
}

/** Tells whether all of the bytes came. */
async function readStreaming(requests: BlobRequest[]): Promise<boolean> {
  const reader = new BlobReader(joined(requests))
  for (const { start, end, target } of requests) {
    if (!(await reader.copy(end - start, target))) return false
  }
  reader.release()
  return true
}

/** Tells whether it has read them, which only a browser's worker tries, and only for a few short ranges. */
function readBriefly(requests: BlobRequest[]): boolean {
  const size = requests.reduce((sum, { start, end }) => sum + end - start, 0)
  if (typeof FileReaderSync === 'undefined' || requests.length > BRIEF.ranges || size > BRIEF.bytes) return false
  let bytes: Uint8Array
  try {
    bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(joined(requests)))
  } catch {
    return false
  }
  let at = 0
  for (const { start, end, target } of requests) target().set(bytes.subarray(at, (at += end - start)))
  return bytes.length === size
}
