import type { Bytes } from '../engine/messages.ts'
import type { ReplyOf } from '../engine/operation.ts'
import { POOL_SIZE, Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import type { Spool } from '../sources/input.ts'
import type { Range } from '../types/findings.ts'
import type { SelectOptions } from '../types/query.ts'
import { badQuery } from './columns.ts'
import { bundles, type Part, type Piece, windowed } from './select-parts.ts'
import type { Session } from './session.ts'
import type { Spill, Ticket } from './spill.ts'

type Plan = ReplyOf<'planSelect'>
type Stage = Plan['stages'][number]

/** Each part's output is held until its turn comes, so only a few run ahead. */
const PARTS_AT_ONCE = 2 * POOL_SIZE
/** A sort of more than this is cut into bands. */
const SORTED_AT_ONCE = 24 * 2 ** 20
/** How much of a query's progress its scan stands for. */
const SCAN_SHARE = 0.8

export interface SelectCounts {
  dropped: number
  bytesScanned: number
}

export function requireText(sql: unknown): string {
  if (typeof sql !== 'string') throw badQuery('Expected the text of a SELECT.')
  return sql
}

/** Runs a query's stages on the pool, and carries what each gives to the next. The core decides all else. */
class Run {
  readonly counts: SelectCounts = { dropped: 0, bytesScanned: 0 }
  readonly #session: Session
  readonly #sql: string
  readonly #plan: Plan
  readonly #options: SelectOptions
  readonly #signal: AbortSignal

  constructor(session: Session, sql: string, plan: Plan, options: SelectOptions, signal: AbortSignal) {
    this.#session = session
    this.#sql = sql
    this.#plan = plan
    this.#options = options
    this.#signal = signal
  }

  /** Writes the result's row groups, and returns their metadata. */
  async writeTo(spool: Spool, spill: Spill): Promise<Bytes[]> {
    const { stages, units } = this.#plan
    let parts: Part[] = units.map((rows) => ({ rows, tickets: [] }))
    for (let stage = 0; stage < stages.length - 1; stage++) parts = await this.#carry(stage, parts, spill)
    const groups = []
    for await (const { blobs } of this.#runStage(stages.length - 1, parts)) {
      if (blobs[0].length === 0) continue
      await spool.write(blobs[0])
      groups.push(blobs[1])
    }
    return groups
  }

  async *#runStage(stage: number, parts: Part[]) {
    const { stages, partitions } = this.#plan
    const run = ([part, { rows, kept, tickets }]: [number, Part], signal: AbortSignal) => {
      const args = { sql: this.#sql, stage, part, partitions, rows, kept, prune: this.#options.prune }
      return this.#session.pooled(Urgency.scan, 'selectPart', args, { spilled: tickets, signal })
    }
    // Under a LIMIT without an order the first part is often enough, so the others wait for it.
    const alone = stages[stage].sink === 'rows' ? 1 : 0
    const numbered = [...parts.entries()]
    let done = 0
    for (const some of [numbered.slice(0, alone), numbered.slice(alone)]) {
      for await (const reply of inOrder(some, PARTS_AT_ONCE, this.#signal, run)) {
        this.counts.dropped += reply.value.dropped
        this.counts.bytesScanned += stage === 0 ? reply.bytesRead : 0
        this.#report(stage, ++done / parts.length)
        yield reply
      }
    }
  }

  #report(stage: number, share: number): void {
    const later = this.#plan.stages.length - 1
    const done =
      stage === 0 ? share * (later > 0 ? SCAN_SHARE : 1) : 1 - ((1 - SCAN_SHARE) * (later - stage + 1 - share)) / later
    this.#options.onProgress?.({ done: Math.round(1000 * done), total: 1000, dropped: this.counts.dropped })
  }

  /** Runs a stage, and returns the parts of the next. */
  async #carry(stage: number, parts: Part[], spill: Spill): Promise<Part[]> {
    const { sink, kept }: Stage = this.#plan.stages[stage]
    const outputs: Piece[][] = []
    const samples: Bytes[] = []
    let rows = 0
    for await (const { value, blobs } of this.#runStage(stage, parts)) {
      outputs.push(piecesOf(await spill.append(blobs[0]), value.pieces))
      samples.push(blobs[1])
      rows += value.pieces[0].rows
      if (sink === 'rows' && rows >= kept[1]) break
    }
    if (sink === 'rows') return windowed(outputs, kept)
    if (sink !== 'order') return bundles(byPartition(outputs))
    const runs = outputs.flat().filter((run) => run.rows > 0)
    const bytes = runs.reduce((sum, { ticket }) => sum + ticket.size, 0)
    return windowed(bytes > SORTED_AT_ONCE ? await this.#dealToBands(runs, samples, rows, bytes, spill) : [runs], kept)
  }

  async #dealToBands(runs: Piece[], samples: Bytes[], total: number, bytes: number, spill: Spill): Promise<Piece[][]> {
    const args = { total, mostBandRows: Math.ceil((total * SORTED_AT_ONCE) / bytes) }
    const { blobs } = await this.#session.pooled(Urgency.scan, 'splitSort', args, {
      blobs: samples,
      signal: this.#signal,
    })
    const deal = ({ ticket }: Piece, signal: AbortSignal) =>
      this.#session.pooled(Urgency.scan, 'dealSelected', {}, { blobs, spilled: [ticket], signal })
    const dealt: Piece[][] = []
    for await (const reply of inOrder(runs, PARTS_AT_ONCE, this.#signal, deal))
      dealt.push(piecesOf(await spill.append(reply.blobs[0]), reply.value))
    return byPartition(dealt)
  }
}

const piecesOf = (ticket: Ticket, pieces: { rows: number; bytes: Range }[]): Piece[] =>
  pieces.map(({ rows, bytes }) => ({ rows, ticket: ticket.slice(...bytes) }))

/** From each part's pieces to each partition's, leaving out the empty ones. */
const byPartition = (outputs: Piece[][]): Piece[][] =>
  (outputs.at(0) ?? []).map((_, p) => outputs.map((pieces) => pieces[p]).filter(({ ticket }) => ticket.size > 0))

/** Writes a query's result to `spool` as a Parquet file. */
export async function writeResult(
  session: Session,
  sql: string,
  options: SelectOptions,
  spool: Spool,
): Promise<SelectCounts> {
  const signal = session.signal(options)
  const args = { sql: requireText(sql), workers: POOL_SIZE, prune: options.prune }
  const { value: plan, blobs: start } = await session.front('planSelect', args, { signal })
  const run = new Run(session, sql, plan, options, signal)
  const spill = session.createSpill()
  try {
    await spool.write(start[0])
    const groups = await run.writeTo(spool, spill)
    await spool.write((await session.front('endSelect', { sql }, { blobs: groups, signal })).blobs[0])
    return run.counts
  } finally {
    void spill.remove()
  }
}
