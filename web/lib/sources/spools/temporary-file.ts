import { systemError } from '../failure.ts'
import type { Spool } from '../input.ts'
import { versionOf } from '../paths.ts'
import { nodeFs, nodePath } from '../platform.ts'

/** The file loses its name at once, so it is gone when the process ends, however that happens. */
export async function temporaryFileSpool(): Promise<Spool> {
  const folder = process.getBuiltinModule('node:os').tmpdir()
  const fail = (error: unknown) => Promise.reject(systemError(`write a temporary file in ${folder}`, error))
  const path = nodePath().join(folder, `floorplan-${crypto.randomUUID()}`)
  const file = await nodeFs().promises.open(path, 'ax+', 0o600).catch(fail)
  await nodeFs().promises.unlink(path).catch(fail)
  return {
    write: (bytes) => file.appendFile(bytes).catch(fail),
    async finish(name) {
      const stats = await file.stat()
      const origin = { kind: 'path', path, version: versionOf(stats), descriptor: file.fd } as const
      return { path: name, size: stats.size, origin }
    },
    remove: () => file.close(),
  }
}
