import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline } from 'node:stream/promises'
import type { Source } from 'parquet-floorplan'
import parseRange from 'range-parser'
import { type HostConfig, UNREADABLE } from '../app/source/host-config.ts'
import { Changed } from '../lib/sources/failure.ts'
import type { Input, Resolved } from '../lib/sources/input.ts'
import { percentDecoded } from '../lib/sources/names.ts'
import { isPath } from '../lib/sources/paths.ts'
import { readBytes } from '../lib/sources/read.ts'
import { resolveSource } from '../lib/sources/resolve.ts'

export const DATA = 'data/'

/** A longer range is read and sent a piece at a time. */
const PIECE_BYTES = 8 * 2 ** 20
/** Listing a bucket is slow and is paid for, so a page that opens at once takes the listing made at the start. */
const FIRST_LISTING_MS = 30_000

export function refuse(response: ServerResponse, status: number, reason: string): void {
  if (response.headersSent) response.destroy()
  else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${reason}\n`)
}

export const refuseOver = (response: ServerResponse, error: Error) =>
  refuse(response, error instanceof Changed ? 412 : UNREADABLE, error.message)

const isRemote = ({ inputs }: Resolved) => inputs.some(({ origin }) => origin.kind === 'url')

/**
 * Reads a source for the page, with whatever credentials it needs. Only what the last listing holds can be asked for:
 * no path from a request reaches the file system or a bucket, and no header passes either way.
 */
export class ServedSource {
  readonly #source: Source
  #resolved: Resolved
  #files: Map<string, Input>
  #isFreshUntil: number

  private constructor(source: Source, resolved: Resolved) {
    this.#source = source
    this.#resolved = resolved
    this.#isFreshUntil = isRemote(resolved) ? performance.now() + FIRST_LISTING_MS : 0
    this.#files = filesOf(resolved)
  }

  static async of(source: Source): Promise<ServedSource> {
    const resolved = await resolveSource(source)
    if (resolved.find)
      throw new Error('A table on a web server cannot be listed, and so not served. Paste its URL into the viewer.')
    return new ServedSource(source, resolved)
  }

  /** Lists the source again, so that a reload sees it as it is now. A stream can be read only once. */
  async describe(version?: string): Promise<HostConfig['open']> {
    if (!(this.#source instanceof ReadableStream) && performance.now() > this.#isFreshUntil) await this.#listAgain()
    this.#isFreshUntil = 0
    const { name, address, isFolder, entry } = this.#resolved
    const files = Array.from(this.#files, ([key, { path, size }]) => ({
      path,
      size,
      url: DATA + encodeURIComponent(key),
    }))
    const isNamedInFull = isFolder && address !== undefined && !isPath(address)
    return { name: isNamedInFull ? address : name, isFolder, isRemote: isRemote(this.#resolved), entry, version, files }
  }

  async #listAgain(): Promise<void> {
    const resolved = await resolveSource(this.#source)
    const old = this.#resolved
    this.#resolved = resolved
    this.#files = filesOf(resolved)
    await old.release()
  }

  async send(request: IncomingMessage, response: ServerResponse, name: string): Promise<void> {
    const input = this.#files.get(percentDecoded(name.slice(DATA.length)))
    if (!input) return refuse(response, 404, 'No such file.')
    const ranges = request.headers.range === undefined ? undefined : parseRange(input.size, request.headers.range)
    if (typeof ranges === 'number')
      return void response.writeHead(416, { 'content-range': `bytes */${input.size}` }).end()
    const [start, end] = ranges ? [ranges[0].start, ranges[0].end + 1] : [0, input.size]

    const closed = new AbortController()
    response.on('close', () => closed.abort())
    const pieceAt = (at: number) => readBytes(input, at, Math.min(end, at + PIECE_BYTES), closed.signal)
    // The first piece is read before the head is sent, so that a failure can be told, and the version is known.
    const first = await pieceAt(start)
    const version = input.origin.kind !== 'blob' && input.origin.version
    response.writeHead(ranges ? 206 : 200, {
      'content-type': 'application/octet-stream',
      'content-length': end - start,
      'cache-control': 'no-store',
      ...(ranges && { 'content-range': `bytes ${start}-${end - 1}/${input.size}` }),
      ...(version && { etag: `"${encodeURIComponent(version)}"` }),
    })
    await pipeline(async function* () {
      yield first
      for (let at = start + PIECE_BYTES; at < end; at += PIECE_BYTES) yield await pieceAt(at)
    }, response)
  }
}

/** By path. Two URLs that differ only in their query share one, and the second is then told apart by its position. */
function filesOf({ inputs }: Resolved): Map<string, Input> {
  const files = new Map<string, Input>()
  for (const input of inputs) files.set(files.has(input.path) ? `/${files.size}` : input.path, input)
  return files
}
