import type { Spool } from './input.ts'
import { isNode } from './platform.ts'
import { blobSpool } from './spools/blob.ts'
import { originPrivateSpool } from './spools/origin-private.ts'
import { temporaryFileSpool } from './spools/temporary-file.ts'

/** Less than this never touches the disk. */
const IN_MEMORY = 8 * 1024 * 1024

/** Private windows, plain HTTP and Safari before 26 cannot write to the origin-private file system. */
export const largeSpool = async (): Promise<Spool> =>
  isNode ? temporaryFileSpool() : originPrivateSpool().catch(blobSpool)

/** A place for bytes that may not fit in memory. Await each write; its bytes may be reused after that. */
export function createSpool(): Promise<Spool> {
  let held: Uint8Array<ArrayBuffer>[] = []
  let size = 0
  let large: Spool | undefined

  async function flush(target: Spool): Promise<Spool> {
    const chunks = held
    held = []
    for (const chunk of chunks) await target.write(chunk)
    return target
  }

  return Promise.resolve({
    async write(bytes) {
      size += bytes.length
      if (size <= IN_MEMORY) return void held.push(new Uint8Array(bytes))
      await flush((large ??= await largeSpool()))
      await large.write(bytes)
    },
    finish: async (path) => (await flush(large ?? blobSpool())).finish(path),
    async remove() {
      held = []
      await large?.remove()
    },
  })
}
