import type { ChunkInfo, Range } from 'parquet-floorplan'
import { boundText } from '../common/cellText.tsx'
import { select } from '../state/navigate.ts'
import { useRead } from '../state/table.ts'
import { formatBytes, formatCount, formatRatio } from '../ui/format.ts'
import type { ListColumn } from '../ui/ListTable.tsx'

const only = (position?: number): Range | undefined => (position === undefined ? undefined : [position, position + 1])

/** The chunks of a row group, of a leaf column, or the one of both. */
export function useChunks({ file, rowGroup, leaf }: { file: number; rowGroup?: number; leaf?: number }) {
  return useRead(
    (table, signal) => table.chunks({ file, rowGroups: only(rowGroup), leaves: only(leaf), signal }),
    [file, rowGroup, leaf],
  )
}

export const selectChunk = ({ rowGroup, leaf, start, end }: ChunkInfo) =>
  select({ rowGroup, leaf, bytes: [start, end] })

export const CHUNK_COLUMNS = {
  rowGroup: { title: 'Group', width: 56, isFigure: true, cell: (chunk) => chunk.rowGroup },
  path: { title: 'Column', width: 160, cell: (chunk) => chunk.path },
  codec: { title: 'Codec', width: 76, cell: (chunk) => chunk.unreadable ?? chunk.codec },
  encodings: {
    title: 'Encodings',
    width: 200,
    cell: (chunk) => <span title={chunk.encodings.join(', ')}>{chunk.encodings.join(', ')}</span>,
  },
  size: { title: 'Size', width: 72, isFigure: true, cell: (chunk) => formatBytes(chunk.compressedSize) },
  uncompressed: { title: 'Unpacked', width: 78, isFigure: true, cell: (chunk) => formatBytes(chunk.uncompressedSize) },
  ratio: {
    title: 'Ratio',
    width: 62,
    isFigure: true,
    cell: (chunk) => formatRatio(chunk.uncompressedSize, chunk.compressedSize),
  },
  nulls: {
    title: 'Nulls',
    width: 70,
    isFigure: true,
    cell: ({ statistics }) => statistics?.nullCount !== undefined && formatCount(statistics.nullCount),
  },
  min: { title: 'Min', width: 156, cell: ({ statistics }) => boundText(statistics?.min, statistics?.minTruncated) },
  max: { title: 'Max', width: 156, cell: ({ statistics }) => boundText(statistics?.max, statistics?.maxTruncated) },
} satisfies Record<string, ListColumn<ChunkInfo>>
