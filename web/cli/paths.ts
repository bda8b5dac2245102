import type { Location, Source } from 'parquet-floorplan'
import { systemError } from '../lib/sources/failure.ts'
import { isHidden, isPath } from '../lib/sources/paths.ts'
import { nodeFs, nodePath } from '../lib/sources/platform.ts'

export const STANDARD_INPUT = '-'

/** A file's whole name wins over the syntax, so that names may hold brackets. */
export const isGlob = (path: string) => isPath(path) && /[*?[{]/.test(path) && !nodeFs().existsSync(path)

const naturally = (a: string, b: string) => a.localeCompare(b, 'en', { numeric: true })

/** A wildcard passes over what a folder would leave out, and a folder that matches stands for all that is in it. */
async function matchesOf(pattern: string): Promise<string[]> {
  const { glob } = await import('tinyglobby')
  const absolute = nodePath().isAbsolute(pattern)
  const found = await glob(pattern, { absolute, onlyFiles: false, expandDirectories: false })
  const written = pattern.split('/')
  const isAskedFor = (name: string) =>
    written.some((part) => part === name || (part[0] === name[0] && /[*?[{]/.test(part)))
  const paths = new Set(found.map((path) => path.replace(/\/$/, '')))
  const matches = [...paths].filter((path) => {
    const names = path.split('/')
    return names.every((name, i) => (!isHidden(name) || isAskedFor(name)) && !paths.has(names.slice(0, i).join('/')))
  })
  if (matches.length === 0) throw new Error(`No file or folder matches ${pattern}.`)
  return matches.sort(naturally)
}

/** Puts each quoted glob's matches in its place. The library expands those of a bucket or a dataset. */
export async function expandGlobs(paths: string | string[]): Promise<string[]> {
  const expanded = await Promise.all([paths].flat().map(async (path) => (isGlob(path) ? matchesOf(path) : [path])))
  return [...new Set(expanded.flat())]
}

function statIfAny(path: string) {
  try {
    return nodeFs().statSync(path)
  } catch {
    // Opening it will say why.
    return undefined
  }
}

/** As `-`, `/dev/stdin` and a shell's `<(…)` are. */
const isStream = (path: string) => path === STANDARD_INPUT || path === '/dev/stdin' || statIfAny(path)?.isFIFO()

function streamOf(path: string): ReadableStream<Uint8Array> {
  const isStandard = path === STANDARD_INPUT || path === '/dev/stdin'
  if (isStandard && process.stdin.isTTY) throw new Error('Standard input is a terminal. Pipe a file in, or name one.')
  const chunks = (isStandard ? process.stdin : nodeFs().createReadStream(path))[Symbol.asyncIterator]()
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next().catch((error: unknown) => Promise.reject(systemError(`read ${path}`, error)))
      if (next.done) controller.close()
      else controller.enqueue(next.value as Uint8Array)
    },
  })
}

async function locationOf(path: string): Promise<Location> {
  return isPath(path) || /^file:/i.test(path) ? path : (await import('./storage/access.ts')).withAccess(path)
}

/** One path, taken as it is written. */
export const sourceAt = async (path: string): Promise<Source> => (isStream(path) ? streamOf(path) : locationOf(path))

/** All that the paths name, as one table. */
export async function sourceOf(given: string | string[]): Promise<Source> {
  const paths = await expandGlobs(given)
  // A glob is a folder even if one file matches, so that its partitions do not come and go.
  if (paths.length === 1 && ![given].flat().some(isGlob)) return sourceAt(paths[0])
  const stream = paths.find(isStream)
  if (stream) throw new Error(`${stream} is a stream, and cannot be joined with other paths. Save it to a file first.`)
  return Promise.all(paths.map(locationOf))
}
