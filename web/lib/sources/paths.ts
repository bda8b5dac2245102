import type { BigIntStats } from 'node:fs'
import { changedError, ioError, systemError } from './failure.ts'
import type { Input, PathOrigin, ReadRequest } from './input.ts'
import { nodeFs, nodePath } from './platform.ts'

export interface Listing {
  name: string
  inputs: Input<PathOrigin>[]
  isFolder: boolean
}

/** The most that one `read` takes. */
const MAX_READ = 1 << 30

export const versionOf = ({ ino, size, mtimeNs }: BigIntStats) => `${ino}-${size}-${mtimeNs}`

export const identityOf = ({ dev, ino }: BigIntStats) => `${dev}-${ino}`
export const isPath = (source: string) => !/^[a-z][a-z\d+.-]+:\/\//i.test(source)

const isHidden = (name: string) => /^(\.|_[^=]*$)/.test(name)
const failToRead = (path: string) => (error: unknown) => Promise.reject(systemError(`read ${path}`, error))
const statOf = (path: string) => nodeFs().promises.stat(path, { bigint: true }).catch(failToRead(path))

/** The file at `path`, or the files in the folder there. Symbolic links are followed. */
export async function listPath(path: string, signal?: AbortSignal): Promise<Listing> {
  const stats = await statOf(path)
  const name = nodePath().basename(nodePath().resolve(path))
  const isFolder = stats.isDirectory()
  const inputs = isFolder ? await listFolder(path, [], [identityOf(stats)], signal) : [fileInput(path, name, stats)]
  return { name, inputs, isFolder }
}

function fileInput(path: string, name: string, stats: BigIntStats): Input<PathOrigin> {
  if (!stats.isFile()) {
    throw ioError(
      `Cannot read ${path}: it is a pipe, socket or device. Parquet is read from its end, so it needs a file.`,
    )
  }
  const origin = { kind: 'path', path: nodeFs().realpathSync.native(path), version: versionOf(stats) } as const
  return { path: name, size: Number(stats.size), origin }
}

/** Hidden entries are no part of the table: they are listed one level deep, and never fail the listing. */
async function listFolder(
  folder: string,
  within: string[],
  ancestors: string[],
  signal?: AbortSignal,
): Promise<Input<PathOrigin>[]> {
  async function listEntry(name: string): Promise<Input<PathOrigin>[]> {
    const path = `${folder}${folder.endsWith(nodePath().sep) ? '' : nodePath().sep}${name}`
    if (name.includes('\uFFFD') && !nodeFs().existsSync(path))
      throw ioError(`Cannot read ${path}: its name is not UTF-8. Rename it.`)
    const stats = await statOf(path)
    if (!stats.isDirectory()) return [fileInput(path, [...within, name].join('/'), stats)]
    if (within.some(isHidden)) return []
    if (ancestors.includes(identityOf(stats))) throw ioError(`Cannot read ${path}: it links to a folder that holds it.`)
    return listFolder(path, [...within, name], [...ancestors, identityOf(stats)], signal)
  }

  signal?.throwIfAborted()
  const names = await nodeFs().promises.readdir(folder).catch(failToRead(folder))
  const entries = names.map((name) =>
    [...within, name].some(isHidden) ? listEntry(name).catch(() => []) : listEntry(name),
  )
  return (await Promise.all(entries)).flat()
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
    if (versionOf(fs.fstatSync(descriptor, { bigint: true })) !== origin.version) throw changedError(name)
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
