import { SharedTask } from '../engine/tasks.ts'
import { inLanes, readUrl } from '../sources/http/read.ts'
import type { Input, UrlOrigin } from '../sources/input.ts'
import type { Stored } from '../sources/stored.ts'
import type { Range } from '../types/findings.ts'
import type { Spill, Ticket } from './spill.ts'

/** What comes first is kept, and nothing is evicted: scans of a larger file would each evict what the next one needs. */
const BUDGET_BYTES = 2 ** 30
/** So few bytes between two missing ranges are cheaper to fetch again than one more request is. */
const SHORT_BYTES = 8 * 1024

/** Bytes of one file that have been fetched, or are on their way. */
interface Extent {
  start: number
  end: number
  get(signal: AbortSignal): Promise<Ticket>
}

export interface UrlRange {
  input: Input<UrlOrigin>
  start: number
  end: number
}

/** The position of the first extent that ends after `offset`. */
function firstAfter(extents: Extent[], offset: number): number {
  let [low, high] = [0, extents.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (extents[middle].end <= offset) low = middle + 1
    else high = middle
  }
  return low
}

function overlapping(extents: Extent[], start: number, end: number): Extent[] {
  const first = firstAfter(extents, start)
  let last = first
  while (last < extents.length && extents[last].start < end) last++
  return extents.slice(first, last)
}

/** The parts of a range that no extent covers, in groups that are each worth one request. */
function missingFrom(extents: Extent[], start: number, end: number): Range[][] {
  const groups: Range[][] = []
  let at = start
  for (const next of [...overlapping(extents, start, end), { start: end, end }]) {
    if (at < next.start) {
      const group = groups.at(-1)
      if (group && at - group.at(-1)![1] <= SHORT_BYTES) group.push([at, next.start])
      else groups.push([[at, next.start]])
    }
    at = next.end
  }
  return groups
}

const ticketOf = (bytes: Uint8Array<ArrayBuffer>): Ticket => ({
  size: bytes.length,
  slice: (start, end) => ticketOf(bytes.subarray(start, end)),
  locate: () => bytes.slice(),
})

/** Fetches a table's bytes for all workers, and keeps them, so that each byte crosses the network once. */
export class UrlCache {
  bytesFetched = 0
  readonly #spill: Spill
  /** In order, and never overlapping. */
  readonly #extents = new Map<Input, Extent[]>()
  #room: number

  constructor(spill: Spill, budget = BUDGET_BYTES) {
    this.#spill = spill
    this.#room = budget
  }

  /** For each range, the pieces that make it up. What is missing is fetched in one round. */
  async read(ranges: UrlRange[], signal: AbortSignal): Promise<Stored[][]> {
    const tickets: Ticket[][] = []
    await inLanes([...ranges.entries()], signal, async ([index, range], signal) => {
      tickets[index] = await this.#readOne(range, signal)
    })
    return tickets.map((pieces) => pieces.map((ticket) => ticket.locate()))
  }

  #readOne({ input, start, end }: UrlRange, signal: AbortSignal): Promise<Ticket[]> {
    signal.throwIfAborted()
    const extents = this.#extents.get(input) ?? []
    this.#extents.set(input, extents)
    for (const gaps of missingFrom(extents, start, end)) this.#plan(input, extents, gaps)
    const pieces = overlapping(extents, start, end).map(async (extent) => {
      // A signal of its own, since Node warns of a leak when one has more than ten listeners.
      const ticket = await extent.get(AbortSignal.any([signal]))
      return ticket.slice(Math.max(start, extent.start) - extent.start, Math.min(end, extent.end) - extent.start)
    })
    return Promise.all(pieces)
  }

  /** Adds extents for the gaps. They share one request, and are forgotten unless its bytes are kept. */
  #plan(input: Input<UrlOrigin>, extents: Extent[], gaps: Range[]): void {
    const [start, end] = [gaps[0][0], gaps.at(-1)![1]]
    const forget = () => {
      for (const extent of added.splice(0)) extents.splice(firstAfter(extents, extent.start), 1)
    }
    const request = new SharedTask(async (signal) => {
      signal.addEventListener('abort', forget)
      const bytes = await this.#fetch({ input, start, end }, signal)
      const kept = await this.#keep(bytes)
      if (!kept) forget()
      return kept ?? ticketOf(bytes)
    })
    const added = gaps.map(([from, to]): Extent => {
      const get = async (signal: AbortSignal) => (await request.get(signal)).slice(from - start, to - start)
      return { start: from, end: to, get }
    })
    for (const extent of added) extents.splice(firstAfter(extents, extent.start), 0, extent)
  }

  async #fetch(range: UrlRange, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(range.end - range.start)
    await readUrl({ ...range, target: () => bytes }, signal)
    this.bytesFetched += bytes.length
    return bytes
  }

  /** A full disk ends the keeping, and is no reason for a read to fail. */
  async #keep(bytes: Uint8Array<ArrayBuffer>): Promise<Ticket | undefined> {
    if (bytes.length > this.#room) return undefined
    this.#room -= bytes.length
    try {
      return await this.#spill.append(bytes)
    } catch {
      this.#room = 0
      return undefined
    }
  }
}
