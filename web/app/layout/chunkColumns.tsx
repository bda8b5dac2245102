import type { ChunkInfo, Range } from 'parquet-floorplan'
import { boundText } from '../common/cellText.tsx'
import { encodingsText } from '../common/encodings.tsx'
import { statisticsAreWrongFor } from '../state/health.ts'
import { select } from '../state/navigate.ts'
import { useRead, useTable } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { formatBytes, formatCount, formatRatio } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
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

/** Why a chunk's statistics are not used, if they are not. */
export const useDoubts = () => {
  const path = useTable().files[inspectedFile.value]?.path
  return (chunk: ChunkInfo) =>
    chunk.statistics?.untrusted ??
    (statisticsAreWrongFor(chunk, path) ? 'The check found values that they do not describe.' : undefined)
}

function Bound({ chunk, end }: { chunk: ChunkInfo; end: 'min' | 'max' }) {
  const doubt = useDoubts()(chunk)
  const text = boundText(chunk.statistics?.[end], chunk.statistics?.[`${end}Truncated`])
  if (!doubt || !text) return <>{text}</>
  return (
    <span class="doubted" title={doubt}>
      <Icon name="alert" />
      <span class="unseen">Not trusted: </span>
      {text}
    </span>
  )
}

export const CHUNK_COLUMNS = {
  rowGroup: { title: 'Group', width: 56, isFigure: true, cell: (chunk) => chunk.rowGroup },
  path: { title: 'Column', width: 160, cell: (chunk) => chunk.path },
  codec: { title: 'Codec', width: 76, cell: (chunk) => chunk.unreadable ?? chunk.codec },
  encodings: {
    title: 'Encoding',
    width: 110,
    cell: (chunk) => encodingsText(chunk.encodings, chunk.dictionaryFallback),
  },
  size: { title: 'Size', width: 72, isFigure: true, cell: (chunk) => formatBytes(chunk.compressedSize) },
  uncompressed: {
    title: 'Unpacked',
    width: 78,
    isOptional: true,
    isFigure: true,
    cell: (chunk) => formatBytes(chunk.uncompressedSize),
  },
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
  min: { title: 'Min', width: 156, cell: (chunk) => <Bound chunk={chunk} end="min" /> },
  max: { title: 'Max', width: 156, cell: (chunk) => <Bound chunk={chunk} end="max" /> },
} satisfies Record<string, ListColumn<ChunkInfo>>
