import { POOL_SIZE } from '../engine/pool.ts'
import { FloorplanError } from '../error.ts'
import type { Range } from '../types/findings.ts'
import type { Ticket } from './spill.ts'

/** Some of what one part of a query's stage gave. */
export interface Piece {
  ticket: Ticket
  rows: number
}

/** The work of one call: rows of the table, or pieces of the stage before. */
export interface Part {
  rows?: Range
  tickets: Ticket[]
  kept?: Range
}

const MIB = 2 ** 20
/** Small partitions share a call, up to about this. */
const BUNDLE_BYTES = { least: MIB / 4, most: MIB }
/** A worker holds a partition and its merged states together. */
const LARGEST_PARTITION = 512 * MIB

const ticketsOf = (pieces: Piece[]) => pieces.map(({ ticket }) => ticket)
const sizeOf = (pieces: Piece[]) => pieces.reduce((sum, { ticket }) => sum + ticket.size, 0)

/** The parts that merge partitions of groups. There is always one, since an aggregate of no rows has a result. */
export function bundles(partitions: Piece[][]): Part[] {
  const share = sizeOf(partitions.flat()) / POOL_SIZE
  const target = Math.min(Math.max(share, BUNDLE_BYTES.least), BUNDLE_BYTES.most)
  const bundled: Piece[][] = [[]]
  let filled = 0
  for (const partition of partitions) {
    const size = sizeOf(partition)
    if (size > LARGEST_PARTITION) {
      const message =
        'A median or quantile needs all the values of a group at once, and these pass the limit of 512 MiB. ' +
        'Filter the rows or group them more finely, or use DuckDB.'
      throw new FloorplanError({ code: 'too-large', message })
    }
    if (filled >= target && size > 0) {
      bundled.push([])
      filled = 0
    }
    bundled[bundled.length - 1].push(...partition)
    filled += size
  }
  return bundled.map((pieces) => ({ tickets: ticketsOf(pieces) }))
}

/** The parts that hold the positions `[start, end)` of rows that follow one another through `stretches`. */
export function windowed(stretches: Piece[][], [start, end]: Range): Part[] {
  let first = 0
  return stretches.flatMap((pieces): Part[] => {
    const rows = pieces.reduce((sum, piece) => sum + piece.rows, 0)
    const kept: Range = [Math.max(start - first, 0), Math.min(end - first, rows)]
    first += rows
    return kept[0] < kept[1] ? [{ tickets: ticketsOf(pieces), kept }] : []
  })
}
