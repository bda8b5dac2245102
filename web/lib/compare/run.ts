import type { Bytes } from '../engine/messages.ts'
import type { ReplyOf } from '../engine/operation.ts'
import { Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import type { Spool } from '../sources/input.ts'
import { PIECES_AT_ONCE } from '../table/pieces.ts'
import type { Session } from '../table/session.ts'
import type { Ticket } from '../table/spill.ts'
import type { CallOptions } from '../types/query.ts'
import { Exchange } from './exchange.ts'
import { findIdenticalGroups } from './identical-groups.ts'
import { describePieces, type Piece, type Plan, planComparison } from './plan.ts'
import type { Structure } from './structure.ts'

const PARTITION_ROWS = 2 ** 19
const MOST_PARTITIONS = 4096
/** The changes of neighbouring pieces share a row group, up to about this size. */
const LISTED_AT_ONCE = 8 * 2 ** 20
/** Where each step starts and ends, in thousandths of the progress. */
const STEPS = { skip: [0, 50], hash: [50, 700], match: [700, 800], fetch: [800, 900], list: [900, 1000] }

type Dealt = { session: Session; value: ReplyOf<'hashPiece'>; blobs: Bytes[] }
/** Why a step could not go on: a row whose key repeats, or a column that must be compared as text. */
type Obstacle = Omit<Dealt['value'], 'ends'>
export type ChangeCounts = ReplyOf<'listChanges'>

/** Runs the steps of a comparison on the pool. core/compare/matching.h and changes.h say what each does. */
export class Run {
  readonly plan: Plan
  readonly #onProgress: CallOptions['onProgress']
  readonly #hashes = new Exchange()
  readonly #marks = new Exchange()
  readonly #rows = new Exchange()
  /** Numbered across both tables. */
  repeatedRow: number | undefined

  private constructor(plan: Plan, onProgress: CallOptions['onProgress']) {
    this.plan = plan
    this.#onProgress = onProgress
  }

  /** Marks the rows that differ, unless it meets a `repeatedRow`, and then gives the run to `use`. */
  static async with<T>(
    structure: Structure,
    request: Plan['request'],
    { onProgress }: CallOptions,
    use: (run: Run) => T | Promise<T>,
  ): Promise<T> {
    for (const inexact = [...request.inexact]; ;) {
      const run = new Run(await planComparison(structure, { ...request, inexact }), onProgress)
      try {
        const obstacle = await run.#markRows()
        run.repeatedRow = obstacle?.repeated
        if (obstacle?.inexact === undefined) return await use(run)
        inexact.push(obstacle.inexact)
      } finally {
        for (const exchange of [run.#hashes, run.#marks, run.#rows]) exchange.remove()
      }
    }
  }

  /** Writes the marked rows as a Parquet file. */
  async writeChanges(spool: Spool, tolerance: number): Promise<ChangeCounts> {
    const { before, after, request, schema, signal } = this.plan
    await this.#fetchMarked()
    const list = (spilled: Ticket[], signal: AbortSignal) =>
      before.session.pooled(Urgency.scan, 'listChanges', { tolerance }, { blobs: [schema], spilled, signal })
    const total: ChangeCounts = { changed: 0, added: 0, removed: 0, cells: [] }
    const groups: Bytes[] = []
    await spool.write((await before.session.front('parquetMagic', {}, { signal })).blobs[0])
    for await (const { value, blobs } of inOrder(this.#bundles(), PIECES_AT_ONCE, signal, list)) {
      for (const kind of ['changed', 'added', 'removed'] as const) total[kind] += value[kind]
      total.cells = value.cells.map((count, column) => count + (total.cells[column] ?? 0))
      if (blobs[0].length === 0) continue
      await spool.write(blobs[0])
      groups.push(blobs[1])
    }
    const end = await before.session.front('endCompare', request, { blobs: [after.schema, ...groups], signal })
    await spool.write(end.blobs[0])
    this.#report('list', 1)
    return total
  }

  async #markRows(): Promise<Obstacle | undefined> {
    const { before, after, request, schema, pieces } = this.plan
    const identical = await findIdenticalGroups(this.plan, (share) => this.#report('skip', share))
    const rowCount = before.table.rowCount + after.table.rowCount
    const partitions = Math.min(Math.ceil(rowCount / PARTITION_ROWS), MOST_PARTITIONS)
    const hash = async ({ side: { name, session, columns, firstRow }, rows }: Piece, signal: AbortSignal) => {
      const skipped = identical[name].filter(([start, end]) => start < rows[1] && end > rows[0])
      const args = { columns, rows, identical: skipped, firstRow, partitions }
      return { session, ...(await session.pooled(Urgency.scan, 'hashPiece', args, { blobs: [schema], signal })) }
    }
    const obstacle = await this.#deal('hash', pieces, hash, this.#hashes)
    if (obstacle) return obstacle

    const { session } = before
    const args = { pieces: describePieces(this.plan), hasKey: request.key.length > 0 }
    const match = async (partition: number, signal: AbortSignal) => {
      const spilled = this.#hashes.partsFor(partition)
      return { session, ...(await session.pooled(Urgency.scan, 'matchPartition', args, { spilled, signal })) }
    }
    return this.#deal('match', [...Array(partitions).keys()], match, this.#marks)
  }

  async #fetchMarked(): Promise<void> {
    this.#hashes.remove()
    const pieces = describePieces(this.plan)
    const fetch = async ([index, { side, rows }]: [number, Piece], signal: AbortSignal): Promise<Dealt | undefined> => {
      const { session, columns } = side
      const extras = { blobs: [this.plan.schema], spilled: this.#marks.partsFor(index), signal }
      if (extras.spilled.length === 0) return undefined
      return { session, ...(await session.pooled(Urgency.scan, 'fetchMarked', { columns, pieces, rows }, extras)) }
    }
    await this.#deal('fetch', [...this.plan.pieces.entries()], fetch, this.#rows)
    this.#marks.remove()
  }

  async #deal<Item>(
    step: keyof typeof STEPS,
    items: Item[],
    work: (item: Item, signal: AbortSignal) => Promise<Dealt | undefined>,
    exchange: Exchange,
  ): Promise<Obstacle | undefined> {
    let done = 0
    for await (const dealt of inOrder(items, PIECES_AT_ONCE, this.plan.signal, work)) {
      if (dealt?.value.repeated !== undefined || dealt?.value.inexact !== undefined) return dealt.value
      if (dealt) await exchange.add(dealt.session, dealt.blobs[0], dealt.value.ends)
      this.#report(step, ++done / items.length)
    }
    return undefined
  }

  *#bundles(): Generator<Ticket[]> {
    const { length } = this.plan.pieces
    let bundle: Ticket[] = []
    let size = 0
    for (let piece = 0; piece < length; piece++) {
      for (const part of this.#rows.partsFor(piece)) {
        bundle.push(part)
        size += part.size
      }
      if (size < LISTED_AT_ONCE) continue
      this.#report('list', piece / length)
      yield bundle
      bundle = []
      size = 0
    }
    if (size > 0) yield bundle
  }

  #report(step: keyof typeof STEPS, share: number): void {
    const [start, end] = STEPS[step]
    this.#onProgress?.({ done: Math.round(start + share * (end - start)), total: 1000 })
  }
}
