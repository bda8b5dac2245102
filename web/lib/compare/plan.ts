import type { Bytes } from '../engine/messages.ts'
import type { ArgsOf, ReplyOf } from '../engine/operation.ts'
import type { Range } from '../types/findings.ts'
import type { SharedColumn, Side, Structure } from './structure.ts'

/** The decoded size of a piece, and the most rows in one, whose hashes are all held at once. */
const PIECE = { bytes: 32 * 2 ** 20, rows: 2 ** 19 }
/** Each piece deals to every other, so past about this many, pieces grow instead. */
const MOST_PIECES = 1024

export interface PlannedSide extends Side {
  columns: ReplyOf<'planCompare'>['before']
  /** The rows of both tables are numbered in one series, and this is the number of the table's first. */
  firstRow: number
}

export interface Piece {
  side: PlannedSide
  rows: Range
}

export interface Plan {
  request: ArgsOf<'planCompare'>
  before: PlannedSide
  after: PlannedSide
  /** That of the changes. */
  schema: Bytes
  pieces: Piece[]
  signal: AbortSignal
}

/** Positions count in the changes, whose first column is `_change`. */
export function requestFor(columns: SharedColumn[], key: SharedColumn[]): Plan['request'] {
  return {
    before: columns.map(({ before }) => before.position),
    after: columns.map(({ after }) => after.position),
    key: key.map((column) => columns.indexOf(column) + 1),
    inexact: [],
  }
}

function split([start, end]: Range, most: number): Range[] {
  const count = Math.ceil((end - start) / most)
  const boundary = (index: number) => start + Math.round(((end - start) * index) / count)
  return Array.from({ length: count }, (_, index) => [boundary(index), boundary(index + 1)])
}

async function piecesOf(side: PlannedSide, signal: AbortSignal): Promise<Piece[]> {
  const { rowCount } = side.table
  const args = { rows: [0, rowCount] as Range, columns: side.columns.map(({ own }) => own) }
  const cut = async (bytes: number) => (await side.session.front('batches', { ...args, bytes }, { signal })).value
  let ranges = await cut(PIECE.bytes)
  if (ranges.length > MOST_PIECES) ranges = await cut(Math.ceil((PIECE.bytes * ranges.length) / MOST_PIECES))
  const mostRows = Math.max(PIECE.rows, rowCount / MOST_PIECES)
  return ranges.flatMap((rows) => split(rows, mostRows)).map((rows) => ({ side, rows }))
}

export async function planComparison(structure: Structure, request: Plan['request']): Promise<Plan> {
  const { signal } = structure
  const { value, blobs } = await structure.before.session.front('planCompare', request, {
    blobs: [structure.after.schema],
    signal,
  })
  const before = { ...structure.before, columns: value.before, firstRow: 0 }
  const after = { ...structure.after, columns: value.after, firstRow: before.table.rowCount }
  const pieces = await Promise.all([piecesOf(before, signal), piecesOf(after, signal)])
  return { request, before, after, schema: blobs[0], pieces: pieces.flat(), signal }
}

/** The pieces, as the core takes them. */
export const describePieces = ({ pieces, after }: Plan) => ({
  ends: pieces.map(({ side, rows }) => side.firstRow + rows[1]),
  firstAfter: after.firstRow,
})
