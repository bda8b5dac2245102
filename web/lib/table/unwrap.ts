import type { ArgsOf } from '../engine/operation.ts'
import type { Client } from '../engine/client.ts'
import type { Fetch } from '../engine/messages.ts'
import type { Input, Spool } from '../sources/input.ts'
import { readBytes } from '../sources/read.ts'
import type { CallOptions } from '../types/query.ts'
import { newHandle } from './session.ts'

type Wrapping = ArgsOf<'unwrap'>['wrapping']

/** An input, and what has been undone to get it. */
export interface Unwrapped {
  input: Input
  unwrapped: Wrapping[]
  wrappingFailed: boolean
}

export const describeInput = ({ input, unwrapped, wrappingFailed }: Unwrapped): ArgsOf<'unwrap'>['input'] => ({
  path: input.path,
  size: input.size,
  unwrapped,
  // Flags that are not set are left out, since a folder has very many of these.
  isRemote: input.origin.kind === 'url' || undefined,
  wrappingFailed: wrappingFailed || undefined,
})

/** Streams an input's contents through the core into a spool. */
export async function unwrap(
  client: Client,
  wrapped: Unwrapped,
  wrapping: Wrapping,
  spool: Spool,
  { signal, onProgress }: CallOptions,
): Promise<Unwrapped> {
  const { input } = wrapped
  const read = ({ start, end }: Fetch) => readBytes(input, start, end, signal ?? new AbortController().signal)
  const request = {
    operation: 'unwrap' as const,
    handle: newHandle(),
    args: { input: describeInput(wrapped), wrapping },
    signal,
    read: (fetches: Fetch[]) => Promise.all(fetches.map(async (fetch) => [await read(fetch)])),
  }
  // No worker fetches from a URL itself.
  const own = input.origin.kind === 'url' ? [] : [input]
  try {
    for (let inputs: Input[] | undefined = own; ; inputs = undefined) {
      const { value, blobs } = await client.call({ ...request, inputs })
      onProgress?.({ done: value.position, total: input.size })
      if (blobs[0].length > 0) {
        await spool.write(blobs[0])
        continue
      }
      const wrappingFailed = wrapped.wrappingFailed || value.hasFailed
      return { input: await spool.finish(input.path), unwrapped: [...wrapped.unwrapped, wrapping], wrappingFailed }
    }
  } finally {
    client.release(request.handle)
  }
}
