import type { Cause, Finding, NeededKey, Range } from './types/findings.ts'

/** A failure as plain data, which can cross between threads. */
export interface Failure {
  code: Cause | 'bad-query'
  message: string
  /** The cause in full, with its bytes and advice. */
  finding?: Finding
  /** Of `bad-query` in a filter: where in its text, in UTF-16 units. */
  position?: Range
  /** Of `encrypted`. */
  neededKeys?: NeededKey[]
}

export class FloorplanError extends Error implements Failure {
  override readonly name = 'FloorplanError'
  declare readonly code: Cause | 'bad-query'
  declare readonly finding?: Finding
  declare readonly position?: Range
  declare readonly neededKeys?: NeededKey[]

  constructor({ message, ...details }: Failure) {
    super(message)
    Object.assign(this, details)
  }
}
