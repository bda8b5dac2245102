import { unlessAborted } from '../engine/tasks.ts'
import type { CallOptions } from '../types/query.ts'
import type { Access, Location, Remote, Source } from '../types/sources.ts'
import { blobInput, watchForChanges } from './blobs.ts'
import { ioError, systemError } from './failure.ts'
import { inLanes } from './http/read.ts'
import type { BlobOrigin, Input, Resolved } from './input.ts'
import { isPath, listPath } from './paths.ts'
import { isNode } from './platform.ts'
import { describeAddress, parseUrl, requireOneOrigin, resolveRemote, resolveRemoteFolder } from './remote.ts'
import { joinSeveral } from './several.ts'
import { chunksIn, spoolChunks } from './single.ts'
import { sweepSoon } from './spools/origin-private.ts'

type Options = CallOptions & Access

const UNNAMED = 'data.parquet'

const local = (name: string, inputs: Input[], isFolder: boolean): Resolved => ({
  name,
  inputs,
  isFolder,
  release: async () => {},
})

const isRemote = (source: unknown): source is Remote => Boolean((source as Partial<Remote> | null)?.url)
const isLocation = (source: unknown): source is Location =>
  typeof source === 'string' || source instanceof URL || isRemote(source)
const isOnDisk = (url: string | URL) =>
  (typeof url === 'string' && isNode && isPath(url)) || /^file:/i.test(String(url))
const accessOf = ({ headers, fetch, endpoint }: Access): Access => ({ headers, fetch, endpoint })

/** Finds the files of a source and their sizes. */
export async function resolveSource(source: Source, options: Options = {}): Promise<Resolved> {
  options.signal?.throwIfAborted()
  if (!isNode) sweepSoon()
  if (isLocation(source)) return resolveLocation(source, options)
  if (source instanceof Blob) return resolveBlob(source)
  if (Array.isArray(source)) {
    return source.length > 0 && source.every(isLocation)
      ? resolveSeveral(source, options)
      : resolveFiles(source as File[])
  }
  if (source instanceof ReadableStream) return resolveStream(source, options)
  if (Array.isArray(source?.files)) return resolveRemoteFolder({ ...accessOf(options), ...source })
  throw ioError(
    'A source is a Blob, a File, a URL, a path, an array of those, or a stream. Wrap bytes as new Blob([bytes]).',
  )
}

async function watched(name: string, inputs: Input<BlobOrigin>[], isFolder: boolean): Promise<Resolved> {
  await watchForChanges(inputs)
  return local(name, inputs, isFolder)
}

function resolveBlob(blob: Blob): Promise<Resolved> {
  const { name = UNNAMED } = blob as Partial<File>
  return watched(name, [blobInput(blob, name)], false)
}

function resolveFiles(files: File[]): Promise<Resolved> {
  if (!files.every((file) => file instanceof Blob && file.name))
    throw ioError('An array must hold only Files, or only paths and URLs.')
  if (files.length === 1 && !files[0].webkitRelativePath) return resolveBlob(files[0])
  const folder = files[0]?.webkitRelativePath?.split('/')[0]
  const picked = folder && files.every((file) => file.webkitRelativePath?.startsWith(`${folder}/`))
  const pathOf = (file: File) => (file.webkitRelativePath || file.name).slice(picked ? folder.length + 1 : 0)
  const inputs = files.map((file) => blobInput(file, pathOf(file)))
  return watched(picked ? folder : `${files.length} files`, inputs, true)
}

function resolveStream(stream: ReadableStream<Uint8Array>, options: CallOptions): Promise<Resolved> {
  const { signal } = options
  const chunks = chunksIn(stream, (read) => (signal ? unlessAborted(read, signal) : read))
  return spoolChunks(chunks, UNNAMED, 0, options)
}

async function resolveLocation(location: Location, options: Options): Promise<Resolved> {
  const remote = isRemote(location) ? location : { url: location, ...accessOf(options) }
  if (!isOnDisk(remote.url)) return resolveRemote(remote, options)
  const path = typeof remote.url === 'string' && isPath(remote.url) ? remote.url : pathOfUrl(parseUrl(remote.url))
  return { ...(await listPath(path, options.signal)), address: path, release: async () => {} }
}

function pathOfUrl(url: URL): string {
  if (!isNode) throw ioError('A page cannot read a file:// URL. Pick the file or drop it instead.')
  try {
    return process.getBuiltinModule('node:url').fileURLToPath(url)
  } catch (error) {
    throw systemError(`read ${url.href}`, error)
  }
}

async function resolveSeveral(locations: Location[], options: Options): Promise<Resolved> {
  const bare = locations.filter((location): location is string | URL => !isRemote(location) && !isOnDisk(location))
  requireOneOrigin(
    bare.map((url) => describeAddress({ url, endpoint: options.endpoint }).origin),
    options,
  )
  const parts: Resolved[] = []
  const release = async () => void (await Promise.all(parts.map((part) => part.release())))
  try {
    await inLanes(
      [...locations.entries()],
      options.signal ?? new AbortController().signal,
      async ([i, location], signal) => {
        parts[i] = await resolveLocation(location, { ...accessOf(options), signal })
      },
    )
    return joinSeveral(parts, release)
  } catch (error) {
    await release()
    throw error
  }
}
