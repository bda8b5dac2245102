import { POOL_SIZE } from '../engine/pool.ts'
import type { Range } from '../types/findings.ts'
import type { Query } from '../types/query.ts'
import { type Rows, spanOf, type Views } from './views.ts'

export const PIECES_AT_ONCE = 2 * POOL_SIZE

/** The decoded size of a piece, by what is made of it. JSON adds names to each row; Parquet wants large row groups. */
const PIECE_MIB = { cells: 6, csv: 6, tsv: 6, json: 2, jsonl: 2, parquet: 32 }
/** Sorted rows lie all over the table, and each piece decodes every page that it touches, so fewer pieces are faster. */
const SORTED_PIECE_MIB = 32

/** A query's rows in pieces that a worker can hold. */
export async function* piecesOf(
  views: Views,
  query: Query,
  form: keyof typeof PIECE_MIB,
  signal: AbortSignal,
): AsyncGenerator<Rows> {
  const [start, end] = spanOf(query)
  const range = views.range(query)
  const rows: Range = range ?? [0, views.rowCount]
  const bytes = (query.sort?.length ? SORTED_PIECE_MIB : PIECE_MIB[form]) * 2 ** 20
  const args = { rows, columns: views.columns.positions(query.columns), bytes }
  const { value: batches } = await views.session.front('batches', args, { signal })
  if (range) return yield* batches.map((range) => ({ range }))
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
