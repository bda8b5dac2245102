import { readBlobs } from './blobs.ts'
import { readUrls } from './http/read.ts'
import type { Origin, ReadRequest } from './input.ts'
import { readPaths } from './paths.ts'

type Reader = (requests: never[], signal: AbortSignal) => Uint8Array[] | Promise<Uint8Array[]>

const READERS: Record<Origin['kind'], Reader> = { blob: readBlobs, path: readPaths, url: readUrls }

/** One round of reads, with the bytes in the order of the requests. A table and its donor may differ in kind. */
export async function readRanges(requests: ReadRequest[], signal: AbortSignal): Promise<Uint8Array[]> {
  signal.throwIfAborted()
  const results = new Array<Uint8Array>(requests.length)
  await Promise.all(
    Object.entries(READERS).map(async ([kind, read]) => {
      const positions = [...requests.keys()].filter((i) => requests[i].input.origin.kind === kind)
      const ranges = await read(positions.map((i) => requests[i]) as never[], signal)
      positions.forEach((position, i) => (results[position] = ranges[i]))
    }),
  )
  return results
}
