import { stat } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { basename, dirname } from 'node:path'
import send from 'send'
import type { HostConfig } from '../app/source/host.ts'
import { type Listing, listPath, versionOf } from '../lib/sources/paths.ts'

export const DATA = 'data/'

export function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${reason}\n`)
}

/** Only what the last listing holds can be asked for: no path from a request reaches the file system. */
export class ServedPath {
  private readonly path: string
  private files = new Map<string, Listing['inputs'][number]>()

  private constructor(path: string) {
    this.path = path
  }

  static async of(path: string): Promise<ServedPath> {
    const served = new ServedPath(path)
    await served.describe()
    return served
  }

  /** A single file's ETag tells the page of a change. A folder's files are not asked for theirs, so their URLs do. */
  async describe(): Promise<HostConfig['open']> {
    const { name, isFolder, inputs } = await listPath(this.path)
    this.files = new Map(inputs.map((input) => [input.path, input]))
    const files = inputs.map(({ path, size, origin }) => {
      const url = DATA + encodeURIComponent(path) + (isFolder ? `?version=${origin.version}` : '')
      return { path, size, url }
    })
    return { name, isFolder, files }
  }

  async send(request: IncomingMessage, response: ServerResponse, name: string, version: string | null): Promise<void> {
    const path = this.files.get(decodeURIComponent(name.slice(DATA.length)))?.origin.path
    if (!path) return refuse(response, 404, 'No such file.')
    const current = versionOf(await stat(path))
    if (version && version !== current) return refuse(response, 412, 'The file has changed.')
    response.setHeader('content-type', 'application/octet-stream')
    response.setHeader('cache-control', 'no-store')
    response.setHeader('etag', `"${current}"`)
    send(request, encodeURIComponent(basename(path)), { root: dirname(path), dotfiles: 'allow' }).pipe(response)
  }
}
