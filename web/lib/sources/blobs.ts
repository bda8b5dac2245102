import { changedError, ioError } from './failure.ts'
import type { Input, Origin, ReadRequest } from './input.ts'
import { isNode } from './platform.ts'

export type BlobOrigin = Extract<Origin, { kind: 'blob' }>

/** A joined Blob is read piece after piece, so a few at once keep more of the browser's threads busy. */
const READS_AT_ONCE = 4
const FEWEST_RANGES_PER_READ = 4

export function blobInput(blob: Blob, path: string): Input {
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

export async function readBlobs(requests: ReadRequest<BlobOrigin>[]): Promise<Uint8Array[]> {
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
