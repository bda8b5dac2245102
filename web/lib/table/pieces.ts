import { POOL_SIZE } from '../engine/pool.ts'
import type { Range } from '../types/findings.ts'
import type { Query } from '../types/query.ts'
import { type Rows, spanOf, type Views } from './views.ts'

export const PIECES_AT_ONCE = 2 * POOL_SIZE

/** A query's rows in pieces that a worker can hold. `large` ones make good row groups. */
export async function* piecesOf(views: Views, query: Query, large: boolean, signal: AbortSignal): AsyncGenerator<Rows> {
  const [start, end] = spanOf(query)
  const isRange = !query.sort?.length && !views.matches(query)
  const rows = isRange ? [start, end].map((row) => Math.min(row, views.rowCount)) : [0, views.rowCount]
  // Sorted rows lie all over the table, and each piece decodes every page that it touches, so fewer pieces are faster.
  const args = { rows, columns: views.columns.positions(query.columns), large: large || Boolean(query.sort?.length) }
  const { value: batches } = await views.session.front<Range[]>('batches', args, { signal })
  if (isRange) return yield* batches.map((range) => ({ range }))
  const size = Math.ceil(views.rowCount / Math.max(batches.length, 1)) || 1
  for (let at = start; at < end; at += size) {
    const piece = await views.rows(query, [at, Math.min(at + size, end)], signal)
    if (piece.list?.length) yield piece
    if (piece.list?.length !== size) return
  }
}

/** How many rows a query gives. */
export async function totalOf(views: Views, query: Query, signal: AbortSignal): Promise<number> {
  const [start, end] = spanOf(query)
  const matches = views.matches(query)
  // With a limit, counting every match could take far longer than the rows themselves.
  if (matches && end < Infinity) return end - start
  return Math.max(Math.min(end, matches ? await matches.count(signal) : views.rowCount) - start, 0)
}
