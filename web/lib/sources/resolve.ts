import type { CallOptions } from '../types/query.ts'
import type { RemoteFolder, Source } from '../types/table.ts'
import { blobInput, watchForChanges } from './blobs.ts'
import { ioError, systemError } from './failure.ts'
import { openUrl, requireFetchable } from './http/open.ts'
import type { BlobOrigin, Input, Resolved } from './input.ts'
import { isPath, listPath } from './paths.ts'
import { isNode } from './platform.ts'
import { sweepSoon } from './spools/origin-private.ts'

const local = (name: string, inputs: Input[], isFolder: boolean): Resolved => ({
  name,
  inputs,
  isFolder,
  release: async () => {},
})

/** Finds the files of a source and their sizes. */
export async function resolveSource(source: Source, options: CallOptions = {}): Promise<Resolved> {
  options.signal?.throwIfAborted()
  if (!isNode) sweepSoon()
  if (source instanceof Blob) return resolveBlob(source)
  if (Array.isArray(source)) return resolveFiles(source)
  if (source instanceof URL) return resolveUrl(source, options)
  if (typeof source === 'string') {
    return isNode && isPath(source) ? resolvePath(source, options) : resolveUrl(parseUrl(source), options)
  }
  if (Array.isArray(source?.files)) return resolveRemoteFolder(source)
  throw ioError('A source is a Blob, a File, an array of Files, a URL or a path. Wrap bytes as new Blob([bytes]).')
}

async function watched(name: string, inputs: Input<BlobOrigin>[], isFolder: boolean): Promise<Resolved> {
  await watchForChanges(inputs)
  return local(name, inputs, isFolder)
}

function resolveBlob(blob: Blob): Promise<Resolved> {
  const { name = 'data.parquet' } = blob as Partial<File>
  return watched(name, [blobInput(blob, name)], false)
}

function resolveFiles(files: File[]): Promise<Resolved> {
  if (!files.every((file) => file instanceof Blob && file.name)) throw ioError('An array must hold only Files.')
  if (files.length === 1 && !files[0].webkitRelativePath) return resolveBlob(files[0])
  const folder = files[0]?.webkitRelativePath?.split('/')[0]
  const picked = folder && files.every((file) => file.webkitRelativePath?.startsWith(`${folder}/`))
  const pathOf = (file: File) => (file.webkitRelativePath || file.name).slice(picked ? folder.length + 1 : 0)
  const inputs = files.map((file) => blobInput(file, pathOf(file)))
  return watched(picked ? folder : `${files.length} files`, inputs, true)
}

async function resolvePath(path: string, { signal }: CallOptions): Promise<Resolved> {
  const { name, inputs, isFolder } = await listPath(path, signal)
  return local(name, inputs, isFolder)
}

function resolveUrl(url: URL, options: CallOptions): Promise<Resolved> {
  if (url.protocol !== 'file:') return openUrl(url, options)
  if (!isNode) throw ioError('A page cannot read a file:// URL. Pick the file or drop it instead.')
  try {
    return resolvePath(process.getBuiltinModule('node:url').fileURLToPath(url), options)
  } catch (error) {
    throw systemError(`read ${url.href}`, error)
  }
}

function resolveRemoteFolder({ name, files }: RemoteFolder): Resolved {
  const inputs = files.map(({ path, size, url }): Input => {
    const origin = { kind: 'url', url: requireFetchable(parseUrl(url)), version: null, head: new Uint8Array() } as const
    return { path, size, origin }
  })
  return local(name, inputs, true)
}

function parseUrl(text: string | URL): URL {
  try {
    return new URL(text, isNode ? undefined : location.href)
  } catch {
    throw ioError(`"${String(text)}" is not a valid URL.`)
  }
}
