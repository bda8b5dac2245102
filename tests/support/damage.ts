import { fixtureBytes, fixtureJson, TRIPS } from './fixtures.ts'

interface Chunk {
  dataPageOffset: number
  dictionaryPageOffset?: number
  compressedSize: number
}

const COLUMNS = 12

/** Where a chunk of TRIPS ends, by pyarrow's account. */
function chunkEnd(rowGroup: number, leaf: number): number {
  const chunk = fixtureJson<{ chunks: Chunk[] }>('trips/indexed.pyarrow.json').chunks[rowGroup * COLUMNS + leaf]
  return (chunk.dictionaryPageOffset ?? chunk.dataPageOffset) + chunk.compressedSize
}

/** TRIPS, cut a little way into its third row group: the first 500 rows are whole. */
export const cutTrips = () => fixtureBytes(TRIPS).subarray(0, chunkEnd(1, COLUMNS - 1) + 100)

export const FLIPPED = { column: 'code', leaf: 4, rows: [490, 500], at: chunkEnd(1, 4) - 2 }

/** TRIPS with one byte changed in the last page of one chunk. */
export function flippedTrips(): Buffer<ArrayBuffer> {
  const bytes = fixtureBytes(TRIPS)
  bytes[FLIPPED.at] ^= 0x55
  return bytes
}

export const footerStart = (file: Buffer) => file.length - 8 - file.readUInt32LE(file.length - 8)
export const withoutFooter = <Bytes extends Buffer>(file: Bytes) => file.subarray(0, footerStart(file)) as Bytes

/** Two columns of like numbers, which without the footer could as well be one column in two row groups. */
export const ALIKE_COLUMNS = 'SELECT hash(i) / 1e19 AS a, hash(i + 5000) / 1e19 AS b FROM range(2048) t(i)'
