import { readBlobs } from './blobs.ts'
import { readUrls } from './http/read.ts'
import type { Input, Origin, ReadRequest } from './input.ts'
import { readPaths } from './paths.ts'

type Reader = (requests: never[], signal: AbortSignal) => void | Promise<void>

const READERS: Record<Origin['kind'], Reader> = { blob: readBlobs, path: readPaths, url: readUrls }

/** One round of reads, each of which fills its target. A table and its donor may differ in kind. */
export async function readRanges(requests: ReadRequest[], signal: AbortSignal): Promise<void> {
  signal.throwIfAborted()
  const kinds = new Set(requests.map(({ input }) => input.origin.kind))
  await Promise.all(
    Array.from(kinds, async (kind) =>
      READERS[kind](requests.filter(({ input }) => input.origin.kind === kind) as never[], signal),
    ),
  )
}

export async function readBytes(input: Input, start: number, end: number, signal: AbortSignal) {
  const bytes = new Uint8Array(end - start)
  await readRanges([{ input, start, end, target: () => bytes }], signal)
  return bytes
}
