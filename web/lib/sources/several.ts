import { ioError } from './failure.ts'
import type { Input, Resolved } from './input.ts'
import { abovePartitions, percentDecoded } from './names.ts'
import { isHidden, isPath } from './paths.ts'
import { nodePath } from './platform.ts'

/** The names that lead to a file or folder, from the root of its disk or from its host. */
function namesTo({ address, name }: Resolved): string[] {
  if (address === undefined) return [name]
  if (isPath(address)) return nodePath().resolve(address).split(nodePath().sep).filter(Boolean)
  const isUrl = /^(https?|blob):/.test(address)
  const path = (isUrl ? percentDecoded(address.replace(/[?#].*/s, '')) : address).replace(/^.*?:\/\//, '')
  const names = path.split('/').filter(Boolean)
  const wildcard = names.findIndex((name) => /[*?]/.test(name))
  return isUrl || wildcard < 0 ? names : abovePartitions(names.slice(0, wildcard))
}

function commonStart([first, ...others]: string[][]): string[] {
  const differing = first.findIndex((name, i) => others.some((names) => names[i] !== name))
  return differing < 0 ? first : first.slice(0, differing)
}

const identityOf = ({ origin }: Input) =>
  origin.kind === 'path' ? origin.path : origin.kind === 'url' ? origin.url : origin

/**
 * Files and folders as one folder, which starts where their paths part, so that Hive partitions keep their columns. A
 * file that is named twice counts once.
 */
export function joinSeveral(parts: Resolved[], release: () => Promise<void>): Resolved {
  const paths = parts.map(namesTo)
  const root = abovePartitions(commonStart(paths.map((names, i) => (parts[i].isFolder ? names : names.slice(0, -1)))))
  const inputs = new Map<unknown, Input>()
  for (const [i, part] of parts.entries()) {
    const names = paths[i].slice(root.length)
    const hidden = names.find(isHidden)
    if (hidden && part.inputs.some(({ size }) => size > 0)) {
      throw ioError(
        `Cannot read ${names.join('/')} with the others: a table leaves out "${hidden}", as it does all names that ` +
          `start with "." or "_". Open it alone, or leave it out.`,
      )
    }
    for (const input of part.inputs) {
      inputs.set(identityOf(input), { ...input, path: (part.isFolder ? [...names, input.path] : names).join('/') })
    }
  }
  return { name: `${inputs.size} files`, inputs: [...inputs.values()], isFolder: true, release }
}
