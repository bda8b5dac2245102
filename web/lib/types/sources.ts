/** How to be let in at a source's host. Neither `headers` nor `fetch` is ever used for another origin. */
export interface Access {
  /** Sent with each request, as in `{ authorization: 'Bearer …' }`. */
  headers?: Record<string, string>
  /** Makes each request, and may sign it. It must pass on all of `init`, which says how to treat a redirect. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>
  /** Of an `s3://` or `hf://` address: where the service is, if it is not Amazon's or Hugging Face's own. */
  endpoint?: string
}

/** A URL, or an `s3://` or `hf://` address, with an access of its own. */
export interface Remote extends Access {
  url: string | URL
}

/** Files at URLs, as one table. `path` is within the folder, with forward slashes. */
export interface RemoteFolder extends Omit<Access, 'endpoint'> {
  name: string
  files: { path: string; url: string | URL; size: number }[]
  /** The path of the Iceberg metadata file to open, if not the newest. */
  entry?: string
}

/** Where a file or a folder is. In Node, a string may be a path. */
export type Location = string | URL | Remote

/** Files are named by `webkitRelativePath` or `name`. A stream is read to its end first. */
export type Source = Blob | File[] | Location | Location[] | RemoteFolder | ReadableStream<Uint8Array>

/** What a URL, or an `s3://` or `hf://` address, names. */
export interface Address {
  /** The origin that its requests go to, and so the one that a credential is for. */
  origin: string
  /** Its last part, as a person would read it. */
  name: string
  /** Of a bucket or a dataset: the address to which the `path` of each of the table's files is relative. */
  folder?: string
}
