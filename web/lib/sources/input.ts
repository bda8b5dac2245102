/** One file's bytes, as data that can be posted to a worker. */
export type Origin =
  | { kind: 'blob'; blob: Blob }
  /** `version` tells whether the file has changed since it was opened. */
  | { kind: 'path'; path: string; version: string }
  /** `head` holds the first bytes, which came with the answer that gave the size. */
  | { kind: 'url'; url: string; version: string | null; head: Uint8Array }

export interface Input {
  /** Within the folder, with forward slashes, or the file's own name. */
  path: string
  size: number
  origin: Origin
}

export interface Spool {
  write(bytes: Uint8Array<ArrayBuffer>): Promise<void>
  /** Ends the writing. */
  finish(path: string): Promise<Input>
  /** Deletes the bytes, finished or not. */
  remove(): Promise<void>
}

export interface Resolved {
  /** The file's, folder's or URL's own name. */
  name: string
  /** Of a folder, hidden files too: the core chooses among them, and knows a table format by them. */
  inputs: Input[]
  isFolder: boolean
  /** Frees whatever had to be spooled. */
  release(): Promise<void>
}

/** Asks for `input`'s bytes from `start` to `end`. */
export interface ReadRequest {
  input: Input
  start: number
  end: number
}
