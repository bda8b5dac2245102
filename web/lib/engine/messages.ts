import type { Failure } from '../error.ts'
import type { Input } from '../sources/input.ts'

export type Bytes = Uint8Array<ArrayBuffer>

export interface CallMessage {
  kind: 'call'
  id: number
  operation: string
  handle: number
  json: string
  blobs: Uint8Array[]
  /** The files that the handle reads from, sent once. */
  inputs?: Input[]
}

export type ToWorker = { kind: 'start'; module: WebAssembly.Module } | CallMessage | { kind: 'cancel'; id: number }

export type FromWorker =
  | { kind: 'progress'; id: number; done: number; total: number }
  /** The first output is JSON: the result or, if the core refused, a finding. */
  | { kind: 'done' | 'refused'; id: number; outputs: Bytes[]; bytesRead: number }
  | { kind: 'failed'; id: number; failure: Failure }
  | { kind: 'crashed'; reason: string }
