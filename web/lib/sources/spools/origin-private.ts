import { blobInput } from '../blobs.ts'
import { ioError } from '../failure.ts'
import type { Spool } from '../input.ts'

// Each spool holds the Web Lock of its file's name, so a file whose lock is free was left by a tab that has closed.
const PREFIX = 'floorplan-spool-'
const SWEEP_DELAY_MS = 5000

let sweepTimer: unknown

/** Deletes the spools of closed tabs, once, and late enough not to compete with the first rows. */
export function sweepSoon(): void {
  sweepTimer ??= setTimeout(() => void sweep().catch(() => {}), SWEEP_DELAY_MS)
}

async function sweep(): Promise<void> {
  const root = await navigator.storage.getDirectory()
  for await (const name of root.keys()) {
    if (!name.startsWith(PREFIX)) continue
    await navigator.locks.request(name, { ifAvailable: true }, (lock) => lock && root.removeEntry(name).catch(() => {}))
  }
}

/** Resolves with the function that frees the lock. */
function hold(name: string): Promise<() => void> {
  return new Promise((granted, failed) => {
    navigator.locks.request(name, () => new Promise<void>((release) => granted(release))).catch(failed)
  })
}

function failToWrite(error: Error): never {
  throw ioError(
    // When the store fills during a large write, Chromium may report only that its pipe broke.
    error.name === 'QuotaExceededError' || error.message.includes('data pipe')
      ? "The browser's storage for this site is full. Free some disk space, or leave private browsing."
      : `Cannot write to the browser's storage: ${error.message}`,
  )
}

export async function originPrivateSpool(): Promise<Spool> {
  const root = await navigator.storage.getDirectory()
  const name = PREFIX + crypto.randomUUID()
  const release = await hold(name)
  const removeFile = () => root.removeEntry(name).then(release, release)
  try {
    const handle = await root.getFileHandle(name, { create: true })
    const stream = await handle.createWritable()
    return {
      write: (bytes) => stream.write(bytes).catch(failToWrite),
      async finish(path) {
        await stream.close().catch(failToWrite)
        return blobInput(await handle.getFile(), path)
      },
      remove: () => stream.abort().then(removeFile, removeFile),
    }
  } catch (error) {
    await removeFile()
    throw error
  }
}
