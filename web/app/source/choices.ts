import { type Address, describeAddress, type RemoteFolder, type Source } from 'parquet-floorplan'
import type { Choice } from '../state/document.ts'
import { plural } from '../ui/format.ts'
import { headersFor } from './tokens.ts'

type Member = File | RemoteFolder['files'][number]

export const membersOf = (source: Source): Member[] =>
  Array.isArray(source)
    ? source.filter((file) => file instanceof File)
    : typeof source === 'object' && 'files' in source
      ? source.files
      : []

export const pathOf = (file: Member) => (file instanceof File ? file.webkitRelativePath || file.name : file.path)

/** A file by itself is no folder, whatever it is called. */
export function sourceOf(files: File[]): Source {
  const [first] = files
  return first && files.length === 1 && !pathOf(first).includes('/') ? first : files
}

/** Names the file or the folder, or else counts them. */
export function nameOf(paths: string[]): string {
  const [first = '', ...others] = new Set(paths.map((path) => path.split('/')[0]))
  return others.length === 0 ? first : plural(paths.length, 'file')
}

export function fromFiles(files: File[]): Choice {
  return {
    name: nameOf(files.map(pathOf)),
    load: () => Promise.resolve(sourceOf(files)),
    pickedAs: files.some((file) => file.webkitRelativePath) ? 'folder' : 'files',
  }
}

/** An address as it was typed, and where its service is, if that is not the usual place. */
export interface TypedAddress {
  url: string
  endpoint?: string
}

/** The library would take any other text for a path on this site. */
function requireAddress(typed: TypedAddress): Address {
  if (/^(https?|s3a?|hf):\/\//i.test(typed.url)) return describeAddress(typed)
  throw new Error('The address must start with https://, http://, s3:// or hf://.')
}

export function addressIfValid(typed: TypedAddress): Address | undefined {
  try {
    return requireAddress(typed)
  } catch {
    return undefined
  }
}

export function fromUrl(typed: TypedAddress): Choice {
  const address = addressIfValid(typed)
  return {
    name: address?.name ?? 'Not a valid address',
    load: () => Promise.resolve().then(() => ({ ...typed, headers: headersFor(requireAddress(typed).origin) })),
    isRemote: true,
    typed,
    // What is not valid may be so for holding a password.
    link: address && ['url', typed.url],
  }
}

/** Samples are small, so they are fetched whole: that works offline, and on hosts that ignore ranges. */
export function fromSample(sample: string): Choice {
  const name = `${sample}.parquet`
  const load = async () => {
    const response = await fetch(`samples/${encodeURIComponent(name)}`)
    if (!response.ok) throw new Error(`The sample ${name} could not be fetched (HTTP ${response.status}).`)
    return new File([await response.blob()], name)
  }
  return { name, load, link: ['sample', sample] }
}

/** One file of a folder. `path` may leave out the folder's own name. */
export function fromMember(parent: Choice, path: string): Choice {
  const folder = parent.typed && addressIfValid(parent.typed)?.folder
  if (folder) return { ...fromUrl({ ...parent.typed, url: folder + path }), name: path, parent }
  const load = async () => {
    const source = await parent.load()
    const members = membersOf(source)
    const member =
      members.find((file) => pathOf(file) === path) ?? members.find((file) => pathOf(file) === `${parent.name}/${path}`)
    if (!member) throw new Error(`${path} is no longer in ${parent.name}.`)
    return member instanceof File ? member : { url: member.url, fetch: (source as RemoteFolder).fetch }
  }
  return { name: path, load, pickedAs: parent.pickedAs, isRemote: parent.isRemote, parent }
}
