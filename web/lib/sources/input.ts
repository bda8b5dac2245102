import type { Resource } from './http/host.ts'

export interface BlobOrigin {
  kind: 'blob'
  blob: Blob
  /** The last bytes as they were at first, where the browser does not itself notice a change. */
  ending?: Uint8Array
}

export interface PathOrigin {
  kind: 'path'
  path: string
  /** Tells whether the file has changed since it was opened. */
  version: string
  /** Of a spool, which has no name any more and is read through this. */
  descriptor?: number
}

export interface UrlOrigin extends Resource {
  kind: 'url'
  /** The ETag or the time of the last change, where the host shows one. */
  version: string | null
  /** The first bytes, which came with the answer that gave the size. */
  head: Uint8Array
}

/** One file's bytes. All but a URL's can be posted to a worker. */
export type Origin = BlobOrigin | PathOrigin | UrlOrigin

export interface Input<O extends Origin = Origin> {
  /** Within the folder, with forward slashes, or the file's own name. */
  path: string
  size: number
  origin: O
}

export interface Spool {
  write(bytes: Uint8Array<ArrayBuffer>): Promise<void>
  /** Ends the writing. */
  finish(path: string): Promise<Input>
  /** Deletes the bytes, finished or not. */
  remove(): Promise<void>
}

/** A file that a table's log names, with the size that the log gives it. */
export interface WantedFile {
  path: string
  size?: number
}

export interface Resolved {
  /** The file's, folder's or URL's own name. */
  name: string
  /** The path or URL in full, as another program would be given it. */
  address?: string
  /** Of a folder, hidden files too: the core chooses among them, and knows a table format by them. */
  inputs: Input[]
  isFolder: boolean
  /** The path of the Iceberg metadata file that the source named, in the folder of its table. */
  entry?: string
  /** Set where the folder cannot be listed. It gives each of these files, or nothing for one that is not there. */
  find?: (wanted: WantedFile[]) => Promise<(Input | undefined)[]>
  /** Frees whatever had to be spooled. */
  release: () => Promise<void>
}

/** Asks for `input`'s bytes from `start` to `end`. */
export interface ReadRequest<O extends Origin = Origin> {
  input: Input<O>
  start: number
  end: number
  /** Where they go. It may be in the core's memory, which moves as it grows, so it must not be held over an `await`. */
  target: () => Uint8Array
}
