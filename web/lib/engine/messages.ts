import type { Failure } from '../error.ts'
import type { Input } from '../sources/input.ts'
import type { Stored } from '../sources/stored.ts'

/** Ends the URL of the worker's module where it is imported, and not started as a thread. */
export const HERE = '#here'

export type Bytes = Uint8Array<ArrayBuffer>

/** Bytes that the core waits for. `input` is a position in its handle's inputs. */
export interface Fetch {
  input: number
  start: number
  end: number
}

/** The files that a handle reads from. Where there is none, the worker asks the library's thread. */
export type WorkerInputs = (Input | undefined)[]

/** The pieces of a fetch's bytes, or its file, which the worker then reads itself. */
export type Answer = Stored[] | Input

export interface CallMessage {
  kind: 'call'
  id: number
  operation: string
  handle: number
  json: string
  blobs: (Uint8Array | Stored)[]
  /** Sent once for each handle. */
  inputs?: WorkerInputs
}

export type ToWorker =
  | { kind: 'start'; module: WebAssembly.Module }
  | CallMessage
  | { kind: 'cancel'; id: number }
  /** Answers `read`, fetch by fetch. */
  | { kind: 'bytes'; id: number; answers: Answer[] }

/** Every call ends in one `done`, `refused`, `failed` or `cancelled`, unless the worker crashes. */
export type FromWorker =
  | { kind: 'progress'; id: number; done: number; total: number }
  | { kind: 'read'; id: number; fetches: Fetch[] }
  /** The first output is JSON: the result or, if the core refused, a finding. `memory` is the size of the core's. */
  | { kind: 'done' | 'refused'; id: number; outputs: Bytes[]; bytesRead: number; memory: number }
  | { kind: 'failed'; id: number; failure: Failure }
  | { kind: 'cancelled'; id: number }
  | { kind: 'crashed'; reason: string }
