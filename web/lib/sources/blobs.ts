import { changedError, ioError } from './failure.ts'
import type { BlobOrigin, Input, ReadRequest } from './input.ts'
import { isNode } from './platform.ts'

/** A joined Blob is read piece after piece, so a few at once keep more of the browser's threads busy. */
const READS_AT_ONCE = 4
const FEWEST_RANGES_PER_READ = 4

const ALL_ENDINGS = 16 * 1024
const SHORTEST_ENDING = 512

export function blobInput(blob: Blob, path: string): Input<BlobOrigin> {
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
export async function watchForChanges(inputs: Input<BlobOrigin>[]): Promise<void> {
  if (isNode || !navigator.userAgent.includes('Firefox')) return
  const length = Math.max(SHORTEST_ENDING, Math.floor(ALL_ENDINGS / inputs.length))
  const endings = await readShared(inputs.map((input) => lastBytes(input, length)))
  inputs.forEach(({ origin }, i) => (origin.ending = endings[i]))
}

function lastBytes(input: Input<BlobOrigin>, length: number): ReadRequest<BlobOrigin> {
  return { input, start: Math.max(0, input.size - length), end: input.size }
}

export async function readBlobs(requests: ReadRequest<BlobOrigin>[]): Promise<Uint8Array[]> {
  const ranges = await readShared(requests)
  const watched = [...new Set(requests.map(({ input }) => input))].filter(({ origin }) => origin.ending)
  const endings = await readShared(watched.map((input) => lastBytes(input, input.origin.ending!.length)))
  const changed = watched.find(({ origin }, i) => endings[i].some((byte, at) => byte !== origin.ending![at]))
  if (changed) throw changedError(changed.path)
  return ranges
}

async function readShared(requests: ReadRequest<BlobOrigin>[]): Promise<Uint8Array[]> {
  const share = Math.max(FEWEST_RANGES_PER_READ, Math.ceil(requests.length / READS_AT_ONCE))
  const reads = []
  for (let at = 0; at < requests.length; at += share) reads.push(readJoined(requests.slice(at, at + share)))
  return (await Promise.all(reads)).flat()
}

/** Each read costs a browser most of a millisecond whatever its size, so the ranges are read as one Blob. */
async function readJoined(requests: ReadRequest<BlobOrigin>[]): Promise<Uint8Array[]> {
  const slices = requests.map(({ input, start, end }) => input.origin.blob.slice(start, end))
  const joined = slices.length === 1 ? slices[0] : new Blob(slices)
  const buffer = await joined.arrayBuffer().catch(() => null)
  let at = 0
  if (buffer?.byteLength === joined.size) {
    return slices.map(({ size }) => new Uint8Array(buffer, (at += size) - size, size))
  }
  if (requests.length === 1) throw changedError(requests[0].input.path)
  // One by one, to learn which file it is.
  return (await Promise.all(requests.map((request) => readJoined([request])))).flat()
}
