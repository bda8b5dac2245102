import { select } from '../state/navigate.ts'
import { selection } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { formatBytes, formatCount, formatRows } from '../ui/format.ts'
import { ListTable } from '../ui/ListTable.tsx'
import { Await, Empty } from '../ui/states.tsx'
import { CHUNK_COLUMNS, selectChunk, useChunks } from './chunkColumns.tsx'
import { kindAt, regionAt, selectionOf, type Survey } from './regions.ts'
import { useSkips } from './skips.ts'

const { path, codec, encodings, size, uncompressed, ratio, nulls, min, max } = CHUNK_COLUMNS

export function selectRowGroup({ overview }: Survey, rowGroup: number): void {
  const group = overview.rowGroups[rowGroup]
  if (group) select({ rowGroup, bytes: [group.start, group.end] })
}

function selectLeafIn({ layout }: Survey, rowGroup: number, leaf: number): void {
  const index = layout.leaf.findIndex(
    (own, i) => own === leaf && layout.rowGroup[i] === rowGroup && kindAt(layout, i) === 'chunk',
  )
  select(index < 0 ? { rowGroup, leaf } : selectionOf(regionAt(layout, index)))
}

/** Every column chunk of one row group. */
export function ChunkTable({ survey }: { survey: Survey }) {
  const { rowGroup = 0, leaf } = selection.value
  const { rowGroups } = survey.overview
  const group = rowGroups[rowGroup]
  const chunks = useChunks({ file: survey.file, rowGroup })
  const skip = useSkips(survey).get(rowGroup)
  const turnTo = (other: number) =>
    leaf === undefined ? selectRowGroup(survey, other) : selectLeafIn(survey, other, leaf)
  if (!group) return <Empty title="This file has no row groups." />
  return (
    <>
      <div class="toolbar figure">
        <Button
          icon="previous"
          label="Previous row group"
          shortcut="["
          disabled={rowGroup === 0}
          onClick={() => turnTo(rowGroup - 1)}
        />
        <Button
          icon="next"
          label="Next row group"
          shortcut="]"
          disabled={rowGroup + 1 === rowGroups.length}
          onClick={() => turnTo(rowGroup + 1)}
        />
        <h2>Row group {rowGroup}</h2>
        <span class="muted">
          of {formatCount(rowGroups.length)} · rows {formatRows(group.rows)} · {formatBytes(group.end - group.start)}
        </span>
        {skip && <span class="tag">{skip.text}</span>}
      </div>
      <Await answer={chunks}>
        {(items) => (
          <ListTable
            label="Column chunks"
            items={items}
            selected={leaf}
            onSelect={selectChunk}
            columns={[path, codec, encodings, size, uncompressed, ratio, nulls, min, max]}
          />
        )}
      </Await>
    </>
  )
}
