import type { ChunkInfo, ChunkRef, PageInfo, Range, Statistics } from 'parquet-floorplan'
import { boundText } from '../../common/cellText.tsx'
import { select, showRows } from '../../state/navigate.ts'
import { useRead } from '../../state/table.ts'
import { Button, LinkButton } from '../../ui/Button.tsx'
import { Facts, Section } from '../../ui/facts.tsx'
import { formatBytes, formatCount, formatOffsets, formatRows } from '../../ui/format.ts'
import { type ListColumn, ListTable } from '../../ui/ListTable.tsx'
import { Await } from '../../ui/states.tsx'
import { useChunks, useDoubts } from '../chunkColumns.tsx'
import type { Survey } from '../regions.ts'
import { sizeFact, unpackedFact } from './PartFacts.tsx'

const PAGE_COLUMNS: ListColumn<PageInfo>[] = [
  {
    title: 'Page',
    width: 96,
    cell: ({ page, type, lost }) => (lost ? <span class="tag tone-damage">{page} lost</span> : `${page} ${type}`),
  },
  { title: 'Rows', width: 140, isFigure: true, cell: ({ type, rows }) => type !== 'dictionary' && formatRows(rows) },
  { title: 'Size', width: 66, isFigure: true, cell: ({ start, end }) => formatBytes(end - start) },
]

export function ChunkFacts({ survey, chunk }: { survey: Survey; chunk: Required<ChunkRef> }) {
  const { file, rowGroup, leaf } = chunk
  const info = useChunks(chunk)
  const pages = useRead((table, signal) => table.pages({ ...chunk, signal }), [file, rowGroup, leaf])
  const rows = survey.overview.rowGroups[rowGroup]?.rows
  return (
    <>
      <Await answer={{ ...info, value: info.value?.[0] }}>
        {(facts) => (
          <>
            <Section
              title="Column chunk"
              action={rows && <Button onClick={() => showRows(rows, survey.leaves[leaf]?.column)}>Show rows</Button>}
            >
              {facts.unreadable ? (
                <p>Its metadata cannot be read: {facts.unreadable}.</p>
              ) : (
                <Storage survey={survey} chunk={facts} />
              )}
            </Section>
            <Section title="Statistics">
              <Bounds chunk={facts} />
            </Section>
          </>
        )}
      </Await>
      <Section title="Pages">
        <Await answer={pages}>
          {(items) => (
            <ListTable
              label="Pages"
              items={items}
              columns={PAGE_COLUMNS}
              onSelect={({ page, start, end }) => select({ rowGroup, leaf, page, bytes: [start, end] })}
            />
          )}
        </Await>
      </Section>
    </>
  )
}

function Storage({ survey, chunk }: { survey: Survey; chunk: ChunkInfo }) {
  const { rowGroup, leaf, bloomFilter, pageCounts } = chunk
  const bytesLink = (bytes?: Range) =>
    bytes ? (
      <LinkButton onClick={() => select({ rowGroup, leaf, bytes })}>{formatOffsets(bytes)}</LinkButton>
    ) : (
      <span class="muted">none</span>
    )
  return (
    <Facts
      of={{
        Type: survey.leaves[leaf]?.type,
        Codec: chunk.codec + (chunk.encrypted ? ', encrypted' : ''),
        Encodings: chunk.encodings.join(', '),
        Pages:
          pageCounts.length > 0 &&
          pageCounts.map(({ type, encoding, count }) => (
            <div key={type + encoding}>{`${formatCount(count)} ${type}, ${encoding}`}</div>
          )),
        Dictionary: chunk.dictionaryFallback && <span class="tag tone-caution">filled up, and fell back</span>,
        Values: chunk.values,
        Size: sizeFact(chunk.compressedSize, survey),
        Uncompressed: unpackedFact(chunk.uncompressedSize, chunk.compressedSize),
        Bytes: bytesLink([chunk.start, chunk.end]),
        'Dictionary at': chunk.dictionaryPageOffset,
        'Data at': chunk.dataPageOffset,
        'Column index': bytesLink(chunk.columnIndex),
        'Offset index': bytesLink(chunk.offsetIndex),
        'Bloom filter': bytesLink(bloomFilter && [bloomFilter.start, bloomFilter.end ?? bloomFilter.start + 1]),
      }}
    />
  )
}

function bound(text: Statistics['min'], isTruncated?: boolean) {
  return (
    text !== undefined && (
      <>
        {boundText(text)} {isTruncated && <span class="tag">truncated</span>}
      </>
    )
  )
}

function Bounds({ chunk }: { chunk: ChunkInfo }) {
  const { statistics = {}, sizeStatistics = {}, geospatial = {} } = chunk
  const doubt = useDoubts()(chunk)
  return (
    <>
      {!chunk.statistics && <p class="muted">The writer recorded none.</p>}
      {doubt && (
        <p>
          <span class="tag tone-caution">Not trusted</span> {doubt}
        </p>
      )}
      <Facts
        of={{
          Min: bound(statistics.min, statistics.minTruncated),
          Max: bound(statistics.max, statistics.maxTruncated),
          Nulls: statistics.nullCount,
          NaNs: statistics.nanCount,
          Distinct: statistics.distinctCount,
          'Unencoded bytes': sizeStatistics.unencodedBytes,
          'By repetition level': sizeStatistics.repetitionLevels?.map(formatCount).join(' · ') || undefined,
          'By definition level': sizeStatistics.definitionLevels?.map(formatCount).join(' · ') || undefined,
          'Bounding box':
            geospatial.box &&
            Object.entries(geospatial.box)
              .map(([side, at]) => `${side} ${at}`)
              .join(', '),
          'Geometry types': geospatial.types?.join(', '),
        }}
      />
    </>
  )
}
