import picomatch from 'picomatch/posix'
import { FloorplanError } from '../../error.ts'
import type { CallOptions } from '../../types/query.ts'
import { ioError } from '../failure.ts'
import { listedInput, openUrl } from '../http/open.ts'
import { Refusal } from '../http/request.ts'
import type { Input, Resolved } from '../input.ts'
import { abovePartitions, lastNameOf, ICEBERG_METADATA } from '../names.ts'
import type { Place, Store, StoredFile } from './store.ts'

const MOST_FILES = 1_000_000
/** This also ends a listing whose pages lead in a circle. */
const MOST_PAGES = 10_000

/** Brackets and braces are common in keys, so only these make a glob. */
const WILDCARD = /[*?]/
/** A URL drops these, so it would name another key than was meant, perhaps outside the prefix. */
const DOT_SEGMENT = /(^|\/)\.\.?(\/|$)/

const asPrefix = (names: string[]) => names.map((name) => `${name}/`).join('')

/** The folders of a glob up to its first wildcard. */
function fixedPartOf(glob: string): string[] {
  const names = glob.split('/')
  return names.slice(
    0,
    names.findIndex((name) => WILDCARD.test(name)),
  )
}

/** The prefix that the paths of the table's files are relative to, if `key` names a table of many. */
export function folderOf(key: string): string {
  if (WILDCARD.test(key)) return asPrefix(abovePartitions(fixedPartOf(key)))
  const metadata = ICEBERG_METADATA.exec(key)
  if (metadata) return metadata[1] ?? ''
  return key === '' || key.endsWith('/') ? key : `${key}/`
}

async function filesUnder(store: Store, prefix: string, { signal, onProgress }: CallOptions): Promise<StoredFile[]> {
  const files: StoredFile[] = []
  let pages = 0
  for await (const page of store.list(prefix, signal)) {
    // A key that ends in a slash is how consoles mark a folder.
    for (const file of page) {
      if (file.key.startsWith(prefix) && !file.key.endsWith('/') && !DOT_SEGMENT.test(file.key)) files.push(file)
    }
    if (files.length > MOST_FILES || ++pages > MOST_PAGES) {
      const message = `Cannot read ${store.root}${prefix}: its listing passes a million files or 10,000 pages. Name a longer prefix.`
      throw new FloorplanError({ code: 'too-large', message })
    }
    onProgress?.({ done: files.length, total: 0 })
  }
  return files
}

/** As in a shell, a glob that matches a folder takes all that is in it. */
async function filesAt({ store, key }: Place, options: CallOptions): Promise<StoredFile[]> {
  if (!WILDCARD.test(key)) return filesUnder(store, folderOf(key), options)
  const prefix = asPrefix(fixedPartOf(key))
  const glob = key.slice(prefix.length).replace(/\/$/, '')
  const matches = picomatch([glob, `${glob}/**`], { dot: true, nonegate: true })
  return (await filesUnder(store, prefix, options)).filter((file) => matches(file.key.slice(prefix.length)))
}

/** Nothing, if no file is there. */
async function openFolder(place: Place, options: CallOptions): Promise<Resolved | undefined> {
  const { store, key } = place
  const folder = folderOf(key)
  const files = await filesAt(place, options)
  if (files.length === 0) return undefined
  const inputs = files.map(({ key, size }): Input => listedInput(key.slice(folder.length), size, store.fileAt(key)))
  const entry = ICEBERG_METADATA.test(key) && !WILDCARD.test(key) ? key.slice(folder.length) : undefined
  return { name: lastNameOf(store.root + folder)!, inputs, isFolder: true, entry, release: async () => {} }
}

/** Only the service knows whether a key is a file or a prefix. A file is tried first, since that needs no right to list. */
async function openFileOrFolder(place: Place, options: CallOptions): Promise<Resolved | undefined> {
  const { store, key } = place
  let file: Resolved
  try {
    file = await openUrl(store.fileAt(key), lastNameOf(key)!, options)
  } catch (error) {
    // S3 answers 403 for a missing key to those who may not list the whole bucket.
    if (!(error instanceof Refusal) || ![403, 404].includes(error.status)) throw error
    const folder = await openFolder(place, options).catch((second: unknown) => {
      throw second instanceof Refusal && /\.\w+$/.test(key) ? error : second
    })
    if (!folder && error.status === 403) throw error
    return folder
  }
  if (file.inputs[0].size > 0) return file
  // Some tools mark a folder with an empty object of its name.
  return (await openFolder(place, options).catch(() => options.signal?.throwIfAborted())) ?? file
}

/** The file at a key, or the files under a prefix, or those that match a glob. */
export async function openPlace(place: Place, options: CallOptions): Promise<Resolved> {
  const { store, key } = place
  const address = store.root + key
  if (DOT_SEGMENT.test(key)) throw ioError(`Cannot read ${address}: a key cannot have "." or ".." as a folder.`)
  const mayBeFile = folderOf(key) === `${key}/`
  const resolved = await (mayBeFile ? openFileOrFolder : openFolder)(place, options)
  if (resolved) return { ...resolved, address }
  throw ioError(
    `Cannot read ${address}: ${WILDCARD.test(key) ? 'no file matches' : 'there is no such file or folder'}.`,
  )
}
