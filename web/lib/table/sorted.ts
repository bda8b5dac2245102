import type { Bytes } from '../engine/messages.ts'
import type { ArgsOf } from '../engine/operation.ts'
import { Urgency } from '../engine/pool.ts'
import { inOrder, Recent, SharedTask } from '../engine/tasks.ts'
import type { Range } from '../types/findings.ts'
import type { CallOptions } from '../types/query.ts'
import { type Unit, UNITS_AT_ONCE } from './matches.ts'
import type { Session } from './session.ts'

/** The first rows come from a top-k of one of these sizes. Fewer records are held where each may be long text. */
const SHORT_KEYS = { topSizes: [200, 2_000, 20_000], sampledRows: 16_384 }
const LONG_KEYS = { topSizes: [200, 1_000], sampledRows: 2_048 }
/** With this many rows of the sample in each, no band comes to much more than twice the usual size. */
const SAMPLES_IN_BAND = 24
const TRIM_AT_BYTES = 16 * 1024 * 1024

/** Neighbouring rows of the sorted order. */
interface Band {
  before: number
  rows: Float64Array
}

/** Which records to collect. */
type Part = ArgsOf<'mergeSort'>
const EVERY_RECORD: Part = { stride: 1, band: 0 }

export type SortKey = ArgsOf<'sort'>['sort'][number]

/** Rows in sorted order, a band at a time: core/query/sort.h says how. */
export class Sorted {
  readonly #session: Session
  readonly #sort: SortKey[]
  readonly #sizes: typeof SHORT_KEYS
  readonly #input: SharedTask<{ units: Unit[]; total: number }>
  readonly #bands = new Recent<SharedTask<Band>>(4)
  readonly #splitters = new SharedTask((signal) => this.split(Number.MAX_SAFE_INTEGER, signal))
  #onProgress: CallOptions['onProgress']

  constructor(
    session: Session,
    sort: SortKey[],
    hasLongKeys: boolean,
    input: (signal: AbortSignal) => Promise<{ units: Unit[]; total: number }>,
  ) {
    this.#session = session
    this.#sort = sort
    this.#sizes = hasLongKeys ? LONG_KEYS : SHORT_KEYS
    this.#input = new SharedTask(input)
  }

  async slice([start, end]: Range, signal: AbortSignal, onProgress?: CallOptions['onProgress']): Promise<number[]> {
    this.#onProgress = onProgress
    const { total } = await this.#input.get(signal)
    end = Math.min(end, total)
    const parts: number[][] = []
    const limit = this.#sizes.topSizes.find((size) => end <= size)
    while (start < end) {
      const { before, rows } = await (limit
        ? this.#band({ ...EVERY_RECORD, limit }, [], signal)
        : this.#bandOf(start, total, signal))
      parts.push([...rows.subarray(start - before, end - before)])
      start = before + rows.length
    }
    return parts.flat()
  }

  /** Bands are only about equal, so the guess may be one or two out. */
  async #bandOf(rank: number, total: number, signal: AbortSignal): Promise<Band> {
    const { count, splitters } = await this.#splitters.get(signal)
    for (let band = Math.floor((rank / total) * count); ;) {
      const found = await this.#band({ ...EVERY_RECORD, band }, [splitters], signal)
      if (rank >= found.before && rank < found.before + found.rows.length) return found
      band += rank < found.before ? -1 : 1
    }
  }

  #band(part: Part, splitters: Bytes[], signal: AbortSignal): Promise<Band> {
    const collect = async (signal: AbortSignal): Promise<Band> => {
      const { before, records } = await this.#collect(part, splitters, signal)
      const { blobs } = await this.#session.pooled(Urgency.scan, 'mergeSort', part, { blobs: records, signal })
      return { before, rows: new Float64Array(blobs[0].buffer) }
    }
    return this.#bands.get(JSON.stringify(part), () => new SharedTask(collect)).get(signal)
  }

  /** Divides the order into bands of about `mostBandRows` rows, or fewer where the keys are long. */
  async split(mostBandRows: number, signal: AbortSignal): Promise<{ count: number; splitters: Bytes }> {
    const { total } = await this.#input.get(signal)
    const sampled = Math.max(this.#sizes.sampledRows, (SAMPLES_IN_BAND * total) / mostBandRows)
    const { records } = await this.#collect({ ...EVERY_RECORD, stride: Math.ceil(total / sampled) }, [], signal)
    const reply = await this.#session.pooled(
      Urgency.scan,
      'splitSort',
      { total, mostBandRows },
      { blobs: records, signal },
    )
    return { count: reply.value, splitters: reply.blobs[0] }
  }

  async #collect(part: Part, splitters: Bytes[], signal: AbortSignal): Promise<{ before: number; records: Bytes[] }> {
    const { units } = await this.#input.get(signal)
    const scan = ({ rows, bitmap }: Unit, signal: AbortSignal) =>
      this.#session.pooled(
        Urgency.scan,
        'sort',
        { ...part, sort: this.#sort, rows },
        { blobs: [bitmap, ...splitters], signal },
      )
    let records: Bytes[] = []
    let done = 0
    let before = 0
    for await (const { value, blobs } of inOrder(units, UNITS_AT_ONCE, signal, scan)) {
      before += value
      records.push(blobs[0])
      if ('limit' in part && records.reduce((sum, { length }) => sum + length, 0) > TRIM_AT_BYTES) {
        records = (await this.#session.pooled(Urgency.scan, 'trimSort', part, { blobs: records, signal })).blobs
      }
      this.#onProgress?.({ done: ++done, total: units.length })
    }
    return { before, records }
  }
}
