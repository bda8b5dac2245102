import type { Bytes } from '../engine/messages.ts'
import { ioError } from '../sources/failure.ts'
import type { Input, Spool } from '../sources/input.ts'
import { largeSpool } from '../sources/spool.ts'
import { encrypt, newKey, type Stored } from '../sources/stored.ts'

/** A browser's file cannot be read until it is closed, so a spill is written as a series of files of about this size. */
const SEGMENT_BYTES = 16 * 1024 * 1024

const removedError = () => ioError('The temporary data has been removed.')

/** Blocks that are held in memory until they are written out together. */
class Segment {
  size = 0
  #blocks: Bytes[] = []
  #written: { input: Input; key?: CryptoKey } | undefined

  add(block: Bytes): Ticket {
    const index = this.#blocks.push(block) - 1
    const offset = this.size
    this.size += block.length
    return this.#ticket(index, offset, 0, block.length)
  }

  async writeTo(spool: Spool, key: CryptoKey | undefined): Promise<void> {
    if (key) await spool.write(await encrypt(this.#joined(), key))
    else await spool.write(this.#joined())
    this.#written = { input: await spool.finish('temporary data'), key }
    this.#blocks = []
  }

  forget(): void {
    this.#blocks = []
    this.#written = undefined
  }

  #joined(): Bytes {
    if (this.#blocks.length === 1) return this.#blocks[0]
    const joined = new Uint8Array(this.size)
    let at = 0
    for (const block of this.#blocks) {
      joined.set(block, at)
      at += block.length
    }
    return joined
  }

  /** It holds its block's index and not the block, whose memory is then free once the segment is written. */
  #ticket(index: number, offset: number, start: number, end: number): Ticket {
    return {
      size: end - start,
      slice: (from, to) => this.#ticket(index, offset, start + from, start + to),
      locate: () => {
        if (this.#written) return { ...this.#written, start: offset + start, end: offset + end }
        if (!this.#blocks[index]) throw removedError()
        return this.#blocks[index].slice(start, end)
      },
    }
  }
}

/** Stands for bytes in a spill. */
export interface Ticket {
  readonly size: number
  /** Some of its bytes. The positions must lie within `size`. */
  slice(start: number, end: number): Ticket
  /** Where they are now, or a copy of them that may be transferred. */
  locate(): Stored
}

/** Bytes that may outgrow memory, and that any worker can read back. Less than one segment never touches the disk. */
export class Spill {
  readonly #isEncrypted: boolean
  readonly #onRemove: (() => void) | undefined
  readonly #segments = [new Segment()]
  readonly #spools: Spool[] = []
  #writing = Promise.resolve()
  #isRemoved = false

  constructor({ isEncrypted, onRemove }: { isEncrypted: boolean; onRemove?: () => void }) {
    this.#isEncrypted = isEncrypted
    this.#onRemove = onRemove
  }

  /**
   * Takes the bytes over, so they must not be changed afterwards. It waits while the disk is behind, and rejects with
   * `io` once a write has failed. Earlier tickets stay valid even then.
   */
  async append(bytes: Bytes): Promise<Ticket> {
    if (this.#isRemoved) throw removedError()
    const segment = this.#segments.at(-1)!
    const ticket = segment.add(bytes)
    if (segment.size < SEGMENT_BYTES) return ticket
    const earlier = this.#writing
    this.#segments.push(new Segment())
    this.#writing = earlier.then(() => this.#write(segment))
    // A failure is thrown by the next append that waits for it.
    this.#writing.catch(() => {})
    await earlier
    return ticket
  }

  /** Deletes everything. It never rejects, and may be called again. */
  async remove(): Promise<void> {
    this.#isRemoved = true
    this.#onRemove?.()
    await this.#writing.catch(() => {})
    for (const segment of this.#segments.splice(0)) segment.forget()
    await Promise.allSettled(this.#spools.splice(0).map((spool) => spool.remove()))
  }

  async #write(segment: Segment): Promise<void> {
    if (this.#isRemoved) return
    const spool = await largeSpool()
    this.#spools.push(spool)
    await segment.writeTo(spool, this.#isEncrypted ? await newKey() : undefined)
  }
}
