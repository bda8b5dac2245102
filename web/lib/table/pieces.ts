import { POOL_SIZE, Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import { FloorplanError } from '../error.ts'
import type { Range } from '../types/findings.ts'
import type { Query } from '../types/query.ts'
import type { Spill, Ticket } from './spill.ts'
import { countOf, rowArguments, type Rows, spanOf, type Views } from './views.ts'

export const PIECES_AT_ONCE = 2 * POOL_SIZE
/** The decoded size of a piece, by what is made of it. JSON adds names to each row; Parquet wants large row groups. */
const PIECE_MIB = { cells: 6, csv: 6, tsv: 6, json: 2, jsonl: 2, arrow: 8, parquet: 32, rewrite: 96 }
/** Each piece of a sort is dealt to every band, so the spill has about this many parts, squared, at most. */
const MOST_BANDS = 512
/** Rows are held several times over while they are dealt. */
const MOST_DEALT_ROWS = 2 ** 18
/** A worker holds a whole row group, decoded. */
const LARGEST_GROUP_MIB = 768

type Form = keyof typeof PIECE_MIB

/** The rows of a table that one call of the core works on. */
export interface Piece {
  count: number
  /** Unless they come from a sort's spill. */
  rows?: Rows
  args: { rows?: Range; band?: Range }
  extras: { blobs?: Uint8Array[]; spilled?: Ticket[] }
}

export function pieceOf(rows: Rows): Piece {
  const { rows: range, blobs } = rowArguments(rows)
  return { count: countOf(rows), rows, args: { rows: range }, extras: { blobs } }
}

/** What the core sizes a query's pieces by. */
function sizing(views: Views, query: Query, form: Form) {
  const columns = [...new Set(views.columns.fields(query.columns).map(({ column }) => column))]
  return { columns, bytes: PIECE_MIB[form] * 2 ** 20 }
}

async function plan(views: Views, query: Query, rows: Range, form: Form, signal: AbortSignal): Promise<Range[]> {
  return (await views.session.front('batches', { ...sizing(views, query, form), rows }, { signal })).value
}

/** How many rows make a piece, wherever in the table they are. */
async function rowsInPiece(views: Views, query: Query, form: Form, signal: AbortSignal): Promise<number> {
  const among = await views.matches(query)?.candidates(signal)
  if (among)
    return (await views.session.front('rowsInBatch', { ...sizing(views, query, form), among }, { signal })).value
  const pieces = await plan(views, query, [0, views.rowCount], form, signal)
  return Math.ceil(views.rowCount / Math.max(pieces.length, 1)) || 1
}

async function* listedPieces(views: Views, query: Query, size: number, signal: AbortSignal): AsyncGenerator<Piece> {
  const [start, end] = spanOf(query)
  for (let at = start; at < end; at += size) {
    const rows = await views.rows(query, [at, Math.min(at + size, end)], signal)
    if (countOf(rows) > 0) yield pieceOf(rows)
    if (countOf(rows) !== size) return
  }
}

/** Reads every row once, and spills it with the others of its band of the order: core/query/sort_spill.h says how. */
async function dealToBands(views: Views, query: Query, size: number, spill: Spill, signal: AbortSignal) {
  const unsorted = { ...query, sort: undefined, offset: 0, limit: Infinity }
  const leastRows = Math.ceil((await totalOf(views, unsorted, signal)) / MOST_BANDS)
  const bandRows = Math.max(size, leastRows)
  const { count, splitters } = await views.sorted(query).split(bandRows, signal)
  const args = { columns: views.columns.fields(query.columns), sort: views.sortKeys(query) }
  const deal = ({ args: rows, extras }: Piece, signal: AbortSignal) =>
    views.session.pooled(
      Urgency.scan,
      'dealSort',
      { ...args, rows: rows.rows },
      { blobs: [...extras.blobs!, splitters], signal },
    )

  const bands = Array.from({ length: count }, () => ({ rows: 0, parts: [] as Ticket[] }))
  for await (const { value, blobs } of inOrder(
    listedPieces(views, unsorted, Math.max(Math.min(Math.ceil(size / 2), MOST_DEALT_ROWS), leastRows), signal),
    POOL_SIZE,
    signal,
    deal,
  )) {
    const ticket = await spill.append(blobs[0])
    for (const [band, { rows, bytes }] of value.entries()) {
      bands[band].rows += rows
      if (rows > 0) bands[band].parts.push(ticket.slice(...bytes))
    }
  }
  return bands
}

async function* sortedPieces(
  views: Views,
  query: Query,
  size: number,
  spill: Spill,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const [start, end] = spanOf(query)
  let before = 0
  // A band is held as it was spilled, joined and sorted, so it is half of a usual piece.
  for (const { rows, parts } of await dealToBands(views, query, Math.ceil(size / 2), spill, signal)) {
    const band: Range = [Math.max(start - before, 0), Math.min(end - before, rows)]
    if (band[0] < band[1]) yield { count: band[1] - band[0], args: { band }, extras: { spilled: parts } }
    before += rows
  }
}

/** The same in pieces of just `size` rows. Each sorts all the bands that it touches, so those are made smaller. */
async function* evenSortedPieces(
  views: Views,
  query: Query,
  size: number,
  spill: Spill,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const bands = await dealToBands(views, query, Math.ceil(size / 4), spill, signal)
  let total = 0
  const stretches = bands.map((band) => ({ ...band, first: (total += band.rows) - band.rows }))
  const [start, end] = spanOf(query)
  for (let at = start; at < Math.min(end, total); at += size) {
    const count = Math.min(size, end - at, total - at)
    const touched = stretches.filter(({ first, rows }) => first < at + count && first + rows > at)
    const skipped = at - touched[0].first
    yield {
      count,
      args: { band: [skipped, skipped + count] },
      extras: { spilled: touched.flatMap(({ parts }) => parts) },
    }
  }
}

/** Rounds a piece's rows up to whole row groups. */
function inWholeGroups(views: Views, size: number, groupRows: number, form: Form): number {
  const most = (size * LARGEST_GROUP_MIB) / PIECE_MIB[form]
  if (Math.min(groupRows, views.rowCount) > most) {
    const message = `A row group of ${groupRows} such rows passes the limit of ${LARGEST_GROUP_MIB} MiB, decoded. Ask for ${most} or fewer.`
    throw new FloorplanError({ code: 'too-large', message })
  }
  return Math.ceil(size / groupRows) * groupRows
}

/**
 * Has `work` done on a query's rows, in pieces that a worker can hold, and yields the results in order. With
 * `groupRows`, every piece but the last has a multiple of that many.
 */
export async function* mapPieces<T>(
  views: Views,
  query: Query,
  form: Form,
  signal: AbortSignal,
  work: (piece: Piece, signal: AbortSignal) => Promise<T>,
  groupRows?: number,
): AsyncGenerator<T> {
  // Parquet's pieces are so large that each worker gets one at a time.
  const atOnce = form === 'rewrite' || form === 'parquet' ? POOL_SIZE : PIECES_AT_ONCE
  const run = (pieces: Iterable<Piece> | AsyncIterable<Piece>) => inOrder(pieces, atOnce, signal, work)
  const range = views.range(query)
  if (range && !groupRows)
    return yield* run((await plan(views, query, range, form, signal)).map((range) => pieceOf({ range })))

  const usual = await rowsInPiece(views, query, form, signal)
  const size = groupRows ? inWholeGroups(views, usual, groupRows, form) : usual
  // Sorted rows lie all over the table, so each piece that is picked from there decodes most of it.
  if (!query.sort?.length || (await totalOf(views, query, signal)) <= size)
    return yield* run(listedPieces(views, query, size, signal))
  const spill = views.session.createSpill()
  try {
    yield* run((groupRows ? evenSortedPieces : sortedPieces)(views, query, size, spill, signal))
  } finally {
    await spill.remove()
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
