import type { RemoteFolder, Source } from 'parquet-floorplan'
import type { Choice } from '../state/document.ts'
import { plural } from '../ui/format.ts'

type Member = File | RemoteFolder['files'][number]

export const membersOf = (source: Source): Member[] =>
  Array.isArray(source) ? source : typeof source === 'object' && 'files' in source ? source.files : []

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

export function fromUrl(text: string): Choice {
  const url = URL.canParse(text) ? new URL(text) : undefined
  const load = () =>
    url?.protocol === 'https:' || url?.protocol === 'http:'
      ? Promise.resolve(url)
      : Promise.reject(
          new Error(
            'The address must start with https:// or http://. For a bucket, use its HTTPS or presigned address.',
          ),
        )
  return { name: url?.pathname.split('/').at(-1) || text, load, isRemote: true, link: ['url', text] }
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
  const load = async () => {
    const members = membersOf(await parent.load())
    const member =
      members.find((file) => pathOf(file) === path) ?? members.find((file) => pathOf(file) === `${parent.name}/${path}`)
    if (!member) throw new Error(`${path} is no longer in ${parent.name}.`)
    return member instanceof File ? member : new URL(member.url)
  }
  return { name: path, load, pickedAs: parent.pickedAs, parent }
}
