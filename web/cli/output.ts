import { once } from 'node:events'
import { type BigIntStats, createWriteStream, fstatSync, rmSync } from 'node:fs'
import { realpath, rename, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { systemError } from '../lib/sources/failure.ts'
import { isPath, listPath } from '../lib/sources/paths.ts'
import { expandGlobs, STANDARD_INPUT } from './paths.ts'
import type { SourceFlags } from './source.ts'
import { inert } from './terminal.ts'

type Bytes = ReadableStream<Uint8Array>

export interface Output {
  isTerminal: boolean
  write(bytes: Bytes): Promise<void>
}

const identityOf = ({ dev, ino }: BigIntStats) => `${dev}-${ino}`
const statIfAny = (path: string) => stat(path, { bigint: true }).catch(() => undefined)

/** Where `--output` says to write. Refused, before any work is done, if that is one of the inputs. */
export async function chooseOutput(
  paths: string | string[],
  flags: SourceFlags & { output?: string },
): Promise<Output> {
  const { output = '-' } = flags
  const existing = output === '-' ? fstatSync(1, { bigint: true }) : await statIfAny(output)
  if (existing?.isFile()) await requireNoInput(existing, [...(await expandGlobs(paths)), flags.donor, flags.keys])
  if (output === '-') return { isTerminal: process.stdout.isTTY, write: writeStandardOutput }
  if (existing?.isDirectory()) throw new Error(`Cannot write ${output}: it is a folder.`)
  const write = existing && !existing.isFile() ? writeInPlace : writeWhole
  return {
    isTerminal: false,
    write: (bytes) =>
      write(bytes, output, existing).catch((error: NodeJS.ErrnoException) => {
        if (error.code === 'EPIPE') process.exit()
        throw error.syscall ? systemError(`write ${output}`, error) : error
      }),
  }
}

/** Compares the files themselves, since links give one file many paths. */
async function requireNoInput(output: BigIntStats, sources: (string | undefined)[]): Promise<void> {
  if (sources.includes(STANDARD_INPUT) && identityOf(fstatSync(0, { bigint: true })) === identityOf(output)) {
    throw new Error('The output would replace the file on standard input, which is an input. Choose another name.')
  }
  for (const source of sources) {
    const path = source?.startsWith('file://') ? new URL(source) : source
    if (!path || (typeof path === 'string' && !isPath(path))) continue
    const stats = await stat(path).catch(() => undefined)
    if (!stats?.isFile() && !stats?.isDirectory()) continue
    for (const { origin, size } of (await listPath(await realpath(path))).inputs) {
      if (
        size === Number(output.size) &&
        identityOf(await stat(origin.path, { bigint: true })) === identityOf(output)
      ) {
        throw new Error(`The output would replace ${origin.path}, which is an input. Choose another name.`)
      }
    }
  }
}

async function writeStandardOutput(bytes: Bytes): Promise<void> {
  process.stdout.once('error', () => process.exit())
  const decoder = new TextDecoder()
  for await (const chunk of bytes) {
    const shown = process.stdout.isTTY ? inert(decoder.decode(chunk, { stream: true })) : chunk
    if (!process.stdout.write(shown)) await once(process.stdout, 'drain')
  }
}

/** For a pipe or device, which a rename would destroy. */
const writeInPlace = (bytes: Bytes, path: string) => pipeline(bytes, createWriteStream(path))

/** The name appears only when all the bytes are on disk. */
async function writeWhole(bytes: Bytes, path: string, existing?: BigIntStats): Promise<void> {
  const target = existing ? await realpath(path) : path
  const partial = join(dirname(target), `.floorplan-${crypto.randomUUID()}.partial`)
  process.on('exit', () => rmSync(partial, { force: true }))
  const mode = existing && Number(existing.mode) & 0o777
  await pipeline(bytes, createWriteStream(partial, { flags: 'wx', mode, flush: true }))
  await rename(partial, target)
}
