import { blobInput } from '../blobs.ts'
import type { Spool } from '../input.ts'

/** Leaves the bytes to the browser, which may move large Blobs to disk. */
export function blobSpool(): Spool {
  const parts: Blob[] = []
  return {
    write: (bytes) => Promise.resolve(void parts.push(new Blob([bytes]))),
    finish: (path) => Promise.resolve(blobInput(new Blob(parts), path)),
    remove: () => Promise.resolve(void parts.splice(0)),
  }
}
