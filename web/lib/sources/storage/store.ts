import type { Resource } from '../http/host.ts'

export interface StoredFile {
  key: string
  size: number
}

/** A bucket or a dataset: files under keys, which can be listed by prefix. */
export interface Store {
  /** Its address, ending in a slash. A key follows as it is, not percent-encoded. */
  root: string
  origin: string
  fileAt(key: string): Resource
  /** The files at any depth under `prefix`, which is empty or ends in a slash, a page at a time. */
  list(prefix: string, signal?: AbortSignal): AsyncIterable<StoredFile[]>
}

/** A key, a prefix or a glob in a store. */
export interface Place {
  store: Store
  key: string
}
