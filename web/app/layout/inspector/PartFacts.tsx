import { signal } from '@preact/signals'
import type { Range } from 'parquet-floorplan'
import { fallbacksText } from '../../common/encodings.tsx'
import { showRows } from '../../state/navigate.ts'
import { tab } from '../../state/view.ts'
import { Button, Segments } from '../../ui/Button.tsx'
import { Facts, Section } from '../../ui/facts.tsx'
import { formatBytes, formatCount, formatOffsets, formatRatio, formatRows, formatShare } from '../../ui/format.ts'
import { ListTable } from '../../ui/ListTable.tsx'
import { lastAtMost, sum } from '../../ui/numbers.ts'
import { Await } from '../../ui/states.tsx'
import { CHUNK_COLUMNS, selectChunk, useChunks } from '../chunkColumns.tsx'
import { KINDS, regionAt, type Survey } from '../regions.ts'
import { useSkips } from '../skips.ts'

export const sizeFact = (bytes: number, { overview }: Survey) =>
  `${formatCount(bytes)} B (${formatShare(bytes, overview.size)} of the file)`

export const unpackedFact = (unpacked: number, packed: number) =>
  `${formatCount(unpacked)} B (${formatRatio(unpacked, packed)})`

export function RowGroupFacts({ survey, rowGroup }: { survey: Survey; rowGroup: number }) {
  const group = survey.overview.rowGroups[rowGroup]
  const chunks = useChunks({ file: survey.file, rowGroup })
  const skip = useSkips(survey).get(rowGroup)
  if (!group) return null
  const { rows, start, end, uncompressedSize, sortedBy } = group
  const { path, size, ratio } = CHUNK_COLUMNS
  return (
    <>
      <Section title="Row group" action={<Button onClick={() => showRows(rows)}>Show rows</Button>}>
        <Facts
          of={{
            Rows: `${formatRows(rows)} (${formatCount(rows[1] - rows[0])})`,
            Bytes: formatOffsets([start, end]),
            Size: sizeFact(end - start, survey),
            Uncompressed: unpackedFact(uncompressedSize, end - start),
            Filter: skip?.text,
            'Sorted by':
              sortedBy.length > 0 &&
              sortedBy.map((key) => key.column + (key.descending ? ' descending' : '')).join(', '),
          }}
        />
      </Section>
      <Section title="Column chunks">
        <Await answer={chunks}>
          {(items) => (
            <ListTable
              label="Chunks of the row group"
              items={items}
              onSelect={selectChunk}
              columns={[{ ...path, width: 130 }, size, ratio]}
            />
          )}
        </Await>
      </Section>
    </>
  )
}

/** The inspector is too narrow for all of these side by side. */
const CHUNK_FACTS = { Min: CHUNK_COLUMNS.min, Max: CHUNK_COLUMNS.max, Encoding: CHUNK_COLUMNS.encodings }
const chunkFact = signal<keyof typeof CHUNK_FACTS>('Min')

export function ColumnFacts({ survey, leaf }: { survey: Survey; leaf: number }) {
  const chunks = useChunks({ file: survey.file, leaf })
  const { rowGroup, size } = CHUNK_COLUMNS
  return (
    <Section title="Column" action={<Button onClick={() => (tab.value = 'Schema')}>Show in schema</Button>}>
      <div class="section-title">{survey.leaves[leaf]?.path}</div>
      <Await answer={chunks}>
        {(items) => {
          const packed = sum(items.map((chunk) => chunk.compressedSize))
          return (
            <>
              <Facts
                of={{
                  Type: survey.leaves[leaf]?.type,
                  Size: sizeFact(packed, survey),
                  Uncompressed: unpackedFact(sum(items.map((chunk) => chunk.uncompressedSize)), packed),
                  Dictionary: fallbacksText(items.filter((chunk) => chunk.dictionaryFallback).length),
                }}
              />
              <Segments
                label="Show each chunk's"
                options={['Min', 'Max', 'Encoding']}
                value={chunkFact.value}
                onChange={(chosen) => (chunkFact.value = chosen)}
              />
              <ListTable
                label="Chunks of the column"
                items={items}
                onSelect={selectChunk}
                columns={[rowGroup, { ...size, isOptional: true }, { ...CHUNK_FACTS[chunkFact.value], width: 186 }]}
              />
            </>
          )
        }}
      </Await>
    </Section>
  )
}

/** Bytes outside the column chunks. */
export function RegionFacts({ survey, bytes }: { survey: Survey; bytes: Range }) {
  const { kind, start, end, rowGroup, leaf = -1 } = regionAt(survey.layout, lastAtMost(survey.layout.start, bytes[0]))
  const { name, purpose } = KINDS[kind]
  return (
    <Section
      title={name}
      action={kind === 'footer' && <Button onClick={() => (tab.value = 'Metadata')}>Show its fields</Button>}
    >
      <p>{purpose}</p>
      <Facts
        of={{
          'Row group': rowGroup,
          Column: survey.leaves[leaf]?.path,
          Bytes: formatOffsets([start, end]),
          Size: `${formatBytes(end - start)}, ${formatShare(end - start, survey.overview.size)} of the file`,
        }}
      />
    </Section>
  )
}
