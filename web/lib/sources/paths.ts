import type { Stats } from 'node:fs'
import { changedError, ioError, systemError } from './failure.ts'
import type { Input, PathOrigin, ReadRequest } from './input.ts'
import { ICEBERG_METADATA } from './names.ts'
import { nodeFs, nodePath } from './platform.ts'

export interface Listing {
  name: string
  inputs: Input<PathOrigin>[]
  isFolder: boolean
  entry?: string
}

/** The most that one `read` takes. */
const MAX_READ = 1 << 30

export const versionOf = ({ ino, size, mtimeMs }: Stats) => [ino, size, mtimeMs].join('-')

export const isPath = (source: string) => !/^[a-z][a-z\d+.-]+:\/\//i.test(source)

export const isHidden = (name: string) => /^(\.|_[^=]*$)/.test(name)

const DELTA_LOG = '_delta_log'

/** How long listing may keep the thread to itself. */
const SLICE_MS = 10

/** A file or folder: where it is as the user would say, where it truly is, and its path within the table. */
interface Entry {
  shown: string
  real: string
  within: string
}

function reading<T>(path: string, read: (path: string) => T): T {
  try {
    return read(path)
  } catch (error) {
    throw systemError(`read ${path}`, error)
  }
}

const statOf = (path: string) => reading(path, (path) => nodeFs().statSync(path))
const realPathOf = (path: string) => reading(path, (path) => nodeFs().realpathSync.native(path))
const inside = (folder: string, name: string) =>
  `${folder}${folder.endsWith(nodePath().sep) ? '' : nodePath().sep}${name}`

/**
 * The file at `path`, or the files in the folder there, or in that of the Iceberg table whose metadata file it is.
 * Symbolic links are followed.
 */
export async function listPath(path: string, signal?: AbortSignal): Promise<Listing> {
  const stats = statOf(path)
  const name = nodePath().basename(nodePath().resolve(path))
  if (!stats.isDirectory()) {
    requireFile(path, stats)
    const folder = nodePath().dirname(nodePath().resolve(path))
    const entry = `${nodePath().basename(folder)}/${name}`
    if (ICEBERG_METADATA.test(entry)) return { ...(await listPath(nodePath().dirname(folder), signal)), entry }
    return { name, inputs: [fileInput({ shown: path, real: realPathOf(path), within: name }, stats)], isFolder: false }
  }
  const inputs = []
  let sliceEnd = performance.now() + SLICE_MS
  for (const input of filesIn({ shown: path, real: realPathOf(path), within: '' }, [])) {
    inputs.push(input)
    if (performance.now() < sliceEnd) continue
    await new Promise((resolve) => setImmediate(resolve))
    signal?.throwIfAborted()
    sliceEnd = performance.now() + SLICE_MS
  }
  return { name, inputs, isFolder: true }
}

function requireFile(path: string, stats: Stats): void {
  if (stats.isFile()) return
  throw ioError(
    `Cannot read ${path}: it is a pipe, socket or device. Parquet is read from its end, so it needs a file.`,
  )
}

function fileInput({ real, within }: Entry, stats: Stats): Input<PathOrigin> {
  return { path: within, size: stats.size, origin: { kind: 'path', path: real, version: versionOf(stats) } }
}

/**
 * The calls block, since Node's thread pool takes several times the time and memory for each. Hidden entries are no
 * part of a plain folder's table: they are listed one level deep, and never fail the listing. A Delta log is listed whole.
 */
function* filesIn(folder: Entry, ancestors: string[], isInHidden = false): Generator<Input<PathOrigin>> {
  if (ancestors.includes(folder.real)) throw ioError(`Cannot read ${folder.shown}: it links to a folder that holds it.`)
  for (const child of reading(folder.shown, (path) => nodeFs().readdirSync(path, { withFileTypes: true }))) {
    try {
      const shown = inside(folder.shown, child.name)
      if (child.name.includes('\uFFFD') && !nodeFs().existsSync(shown))
        throw ioError(`Cannot read ${shown}: its name is not UTF-8. Rename it.`)
      const stats = child.isDirectory() ? undefined : statOf(shown)
      const isFile = stats !== undefined && !stats.isDirectory()
      if (isFile) requireFile(shown, stats)
      const real = child.isSymbolicLink() ? realPathOf(shown) : inside(folder.real, child.name)
      const entry = { shown, real, within: folder.within ? `${folder.within}/${child.name}` : child.name }
      if (isFile) yield fileInput(entry, stats)
      else if (!isInHidden)
        yield* filesIn(entry, [...ancestors, folder.real], isHidden(child.name) && child.name !== DELTA_LOG)
    } catch (error) {
      if (!isInHidden && (!isHidden(child.name) || child.name === DELTA_LOG)) throw error
    }
  }
}

/** Blocks, which suits a worker, and holds one file open at a time. */
export function readPaths(requests: ReadRequest<PathOrigin>[]): void {
  for (let first = 0, next = 0; first < requests.length; first = next) {
    const { input } = requests[first]
    withUnchanged(input, (descriptor) => {
      for (; requests[next]?.input === input; next++) fill(descriptor, requests[next])
    })
  }
}

function withUnchanged({ path: name, origin }: Input<PathOrigin>, read: (descriptor: number) => void): void {
  const fs = nodeFs()
  let opened
  try {
    // Without O_NONBLOCK, a pipe that has taken the file's place would block the open for ever.
    const descriptor = origin.descriptor ?? (opened = fs.openSync(origin.path, fs.constants.O_NONBLOCK))
    read(descriptor)
    // Asked after the reads, so that it also sees a write during them.
    if (versionOf(fs.fstatSync(descriptor)) !== origin.version) throw changedError(name)
  } catch (error) {
    throw systemError(`read ${origin.path}`, error)
  } finally {
    if (opened !== undefined) fs.closeSync(opened)
  }
}

function fill(descriptor: number, { input, start, target }: ReadRequest): void {
  const bytes = target()
  for (let at = 0; at < bytes.length;) {
    const count = nodeFs().readSync(descriptor, bytes, at, Math.min(bytes.length - at, MAX_READ), start + at)
    if (count === 0) throw changedError(input.path)
    at += count
  }
}
