import type { ArgsOf } from '../engine/operation.ts'
import { POOL_SIZE, Urgency } from '../engine/pool.ts'
import { FloorplanError } from '../error.ts'
import type { CallOptions, Cell, CellDetail, ColumnRef, PreviewCell, Query, Window } from '../types/query.ts'
import { badQuery } from './columns.ts'
import { mapPieces, type Piece, pieceOf, totalOf } from './pieces.ts'
import { rowArguments, type Rows, spanOf, type Views } from './views.ts'

/** Up to this many rows are a window: read by the front worker, whose cache then has the next one. */
const WINDOW_ROWS = 1000
/** Rows further apart than this are in pages of their own, which the pool decodes faster. */
const SCATTERED = 250_000

type WindowQuery = Query & CallOptions & { preview?: number }
type Cells = PreviewCell[][]

const numbersOf = ({ range, list }: Rows): number[] =>
  list ?? Array.from({ length: range[1] - range[0] }, (_, i) => range[0] + i)

const readOnPool = (views: Views, piece: Piece, args: ArgsOf<'rows'>, urgency: Urgency, signal: AbortSignal) =>
  views.session.pooled(urgency, 'rows', { ...args, ...piece.args }, { ...piece.extras, signal })

async function readScattered(views: Views, list: number[], args: ArgsOf<'rows'>, signal: AbortSignal): Promise<Cells> {
  const ascending = list.toSorted((a, b) => a - b)
  const size = Math.ceil(list.length / POOL_SIZE)
  const reads = []
  for (let at = 0; at < list.length; at += size) {
    reads.push(readOnPool(views, pieceOf({ list: ascending.slice(at, at + size) }), args, Urgency.rows, signal))
  }
  const byNumber = new Map(
    (await Promise.all(reads)).flatMap(({ value }) => value).map((cells, i) => [ascending[i], cells]),
  )
  return list.map((row) => byNumber.get(row)!)
}

async function readWindow(
  views: Views,
  query: WindowQuery,
  args: ArgsOf<'rows'>,
  signal: AbortSignal,
): Promise<Window> {
  const piece = await views.rows(query, spanOf(query), signal, query.onProgress)
  const rowNumbers = numbersOf(piece)
  if (Math.max(...rowNumbers) - Math.min(...rowNumbers) > SCATTERED) {
    return { rows: await readScattered(views, rowNumbers, args, signal), rowNumbers }
  }
  const { rows, blobs } = rowArguments(piece)
  const { value } = await views.session.front('rows', { ...args, rows, isWindow: true }, { blobs, signal })
  return { rows: value, rowNumbers }
}

async function readMany(views: Views, query: WindowQuery, args: ArgsOf<'rows'>, signal: AbortSignal): Promise<Window> {
  const total = query.onProgress ? await totalOf(views, query, signal) : 0
  const read = async (piece: Piece, signal: AbortSignal) => {
    const { value, blobs } = await readOnPool(views, piece, args, Urgency.scan, signal)
    return { cells: value, numbers: piece.rows ? numbersOf(piece.rows) : new Float64Array(blobs[0].buffer) }
  }
  const all: Window = { rows: [], rowNumbers: [] }
  for await (const { cells, numbers } of mapPieces(views, query, 'cells', signal, read)) {
    for (const row of cells) all.rows.push(row)
    for (const number of numbers) all.rowNumbers.push(number)
    query.onProgress?.({ done: all.rows.length, total })
  }
  return all
}

export async function window(views: Views, query: WindowQuery = {}): Promise<Window> {
  const [start, end] = spanOf(query)
  const args = { columns: views.columns.fields(query.columns), preview: query.preview }
  const signal = views.session.signal(query)
  if (Math.min(end, views.rowCount) - start > WINDOW_ROWS) return readMany(views, query, args, signal)
  return readWindow(views, query, args, signal).catch((error: unknown) => {
    // Even a few rows may be too long for one call.
    if (error instanceof FloorplanError && error.code === 'too-large' && end - start > 1)
      return readMany(views, query, args, signal)
    throw error
  })
}

export async function cell(
  views: Views,
  row: number,
  ref: ColumnRef,
  { signal }: CallOptions = {},
): Promise<CellDetail> {
  const column = views.columns.field(ref)
  const { rows } = await window(views, { offset: row, limit: 1, columns: [ref], signal })
  if (rows.length === 0) throw badQuery(`There is no row ${row}: the table has ${views.rowCount}.`)
  const { value, blobs } = await views.session.front('cell', { rows: [row, row + 1], column }, { signal })
  return { ...value, text: rows[0][0] as Cell, ...(blobs.length > 0 && { bytes: blobs[0] }) }
}
