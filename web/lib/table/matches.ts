import type { Bytes } from '../engine/messages.ts'
import type { ArgsOf, ReplyOf } from '../engine/operation.ts'
import { POOL_SIZE, Urgency } from '../engine/pool.ts'
import { inOrder, SharedTask } from '../engine/tasks.ts'
import type { Range } from '../types/findings.ts'
import type { CallOptions, ScanSummary } from '../types/query.ts'
import type { Session } from './session.ts'

export const UNITS_AT_ONCE = 3 * POOL_SIZE

export type Conditions = Omit<ArgsOf<'filter'>, 'rows'>

/** Some of a table's rows: all of a range, or those whose bits are set. */
export interface Unit {
  rows: Range
  bitmap: Bytes
}

type Scanned = Unit & ReplyOf<'filter'> & { bytesRead: number }

interface Plan {
  candidates: Range[]
  units: SharedTask<Scanned>[]
  skipped: ScanSummary['skipped']
  rowGroups: number
}

/** Adds the numbers of a unit's matches to `rows`, leaving out the first `skip`, until there are `limit`. */
function addMatches({ rows: [start], bitmap }: Unit, skip: number, rows: number[], limit: number): void {
  for (let at = 0; at < bitmap.length && rows.length < limit; at++) {
    for (let bits = bitmap[at]; bits !== 0 && rows.length < limit; bits &= bits - 1) {
      if (skip-- <= 0) rows.push(start + at * 8 + 31 - Math.clz32(bits & -bits))
    }
  }
}

/** The rows that a filter and a search keep. Each unit is scanned when someone first needs it, and then remembered. */
export class Matches {
  readonly #plan: SharedTask<Plan>

  constructor(session: Session, conditions: Conditions) {
    const scan = (rows: Range) =>
      new SharedTask(async (signal): Promise<Scanned> => {
        const args = { ...conditions, rows }
        const { value, blobs, bytesRead } = await session.pooled(Urgency.scan, 'filter', args, { signal })
        return { ...value, rows, bitmap: value.matches > 0 ? blobs[0] : new Uint8Array(), bytesRead }
      })
    this.#plan = new SharedTask(async (signal) => {
      const args = { ...conditions, workers: POOL_SIZE }
      const { value } = await session.front('planFilter', args, { signal })
      return { ...value, candidates: value.units, units: value.units.map(scan) }
    })
  }

  async *#scan(signal: AbortSignal, onProgress: CallOptions['onProgress']): AsyncGenerator<Scanned> {
    const { units } = await this.#plan.get(signal)
    let done = 0
    let matches = 0
    for await (const unit of inOrder(units, UNITS_AT_ONCE, signal, (unit, signal) => unit.get(signal))) {
      onProgress?.({ done: ++done, total: units.length, matches: (matches += unit.matches) })
      yield unit
    }
  }

  /** The rows that partitions and statistics do not rule out. Nothing is scanned for this. */
  async candidates(signal: AbortSignal): Promise<Range[]> {
    return (await this.#plan.get(signal)).candidates
  }

  async all(signal: AbortSignal, onProgress?: CallOptions['onProgress']): Promise<Scanned[]> {
    const units = []
    for await (const unit of this.#scan(signal, onProgress)) units.push(unit)
    return units
  }

  async count(signal: AbortSignal, onProgress?: CallOptions['onProgress']): Promise<number> {
    return (await this.all(signal, onProgress)).reduce((sum, unit) => sum + unit.matches, 0)
  }

  /** Scans only as far as it must. */
  async slice([start, end]: Range, signal: AbortSignal, onProgress?: CallOptions['onProgress']): Promise<number[]> {
    const rows: number[] = []
    let seen = 0
    for await (const unit of this.#scan(signal, onProgress)) {
      if (seen + unit.matches > start) addMatches(unit, start - seen, rows, end - start)
      if ((seen += unit.matches) >= end) break
    }
    return rows
  }

  async summary(size: number, signal: AbortSignal, onProgress?: CallOptions['onProgress']): Promise<ScanSummary> {
    const units = await this.all(signal, onProgress)
    const plan = await this.#plan.get(signal)
    const sum = (of: (unit: Scanned) => number) => units.reduce((total, unit) => total + of(unit), 0)
    return {
      matches: sum((unit) => unit.matches),
      rowGroups: { read: new Set(units.flatMap((unit) => unit.groupsRead)).size, total: plan.rowGroups },
      // Workers that share a row group may each read a few of the same bytes.
      bytes: {
        read: Math.min(
          sum((unit) => unit.bytesRead),
          size,
        ),
        total: size,
      },
      skipped: [plan, ...units].flatMap(({ skipped }) => skipped).sort((a, b) => a.rows[0] - b.rows[0]),
    }
  }
}
