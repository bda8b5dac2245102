import type { CallOptions } from '../types/query.ts'
import type { Input, Resolved } from './input.ts'
import { createSpool } from './spool.ts'

export function single(input: Input, release = async () => {}): Resolved {
  return { name: input.path, inputs: [input], isFolder: false, release }
}

/** Parquet is read from its end, so bytes that come only in order are kept first. `total` is 0 if it is not known. */
export async function spoolChunks(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  total: number,
  { signal, onProgress }: CallOptions,
): Promise<Resolved> {
  const spool = await createSpool()
  let done = 0
  try {
    for await (const chunk of chunks) {
      signal?.throwIfAborted()
      done += chunk.length
      await spool.write(chunk as Uint8Array<ArrayBuffer>)
      onProgress?.({ done, total: Math.max(done, total) })
    }
    return single(await spool.finish(name), () => spool.remove())
  } catch (error) {
    await spool.remove()
    throw error
  }
}

/** Safari cannot iterate over a stream. Leaving the loop early cancels it. `watch` is given each read to wait for. */
export async function* chunksIn<Chunk>(
  stream: ReadableStream<Chunk>,
  watch: <T>(read: Promise<T>) => Promise<T>,
): AsyncGenerator<Chunk> {
  const reader = stream.getReader()
  try {
    for (let chunk = await watch(reader.read()); !chunk.done; chunk = await watch(reader.read())) yield chunk.value
  } finally {
    reader.cancel().catch(() => {})
  }
}
