import type { CallOptions } from '../types/query.ts'
import type { Host } from './http/host.ts'
import { listedInput, openUrl } from './http/open.ts'
import { inLanes } from './http/read.ts'
import type { Input, Resolved, WantedFile } from './input.ts'
import { encodePath, ICEBERG_METADATA, lastNameOf, percentDecoded } from './names.ts'

/** A log's sizes are often wrong, so the host is asked for those of up to this many files. */
const MOST_MEASURED = 200

class Absent extends Error {}

/** An Iceberg table on a web server that lists nothing. `url` is its metadata file, and the core asks for the rest. */
export async function resolveUnlisted(url: URL, host: Host, options: CallOptions): Promise<Resolved> {
  const folder = ICEBERG_METADATA.exec(url.pathname)![1]
  const entry = percentDecoded(url.pathname.slice(folder.length))
  const first = await openUrl({ url: url.href, host }, entry, options)
  const releases = [first.release]
  // The query may be a signature for the whole folder.
  const urlOf = (path: string) => url.origin + folder + encodePath(path) + url.search
  const asking: Host = { ...host, explain: ({ status }) => (status === 404 ? new Absent() : undefined) }

  async function measure({ path }: WantedFile, signal: AbortSignal): Promise<Input | undefined> {
    try {
      const { inputs, release } = await openUrl({ url: urlOf(path), host: asking }, path, { signal })
      releases.push(release)
      const [input] = inputs
      if (input.origin.kind === 'url') input.origin.host = host
      return input
    } catch (error) {
      if (error instanceof Absent) return undefined
      throw error
    }
  }

  async function find(wanted: WantedFile[]): Promise<(Input | undefined)[]> {
    const found: (Input | undefined)[] = []
    await inLanes([...wanted.entries()], options.signal ?? new AbortController().signal, async ([i, file], signal) => {
      const { path, size } = file
      const isTrusted = size !== undefined && wanted.length > MOST_MEASURED
      found[i] = isTrusted ? listedInput(path, size, { url: urlOf(path), host }) : await measure(file, signal)
    })
    return found
  }

  const release = async () => void (await Promise.all(releases.map((release) => release())))
  const name = percentDecoded(lastNameOf(folder) ?? url.host)
  return { name, address: url.href, inputs: first.inputs, isFolder: true, entry, find, release }
}
