import { useLayoutEffect, useRef } from 'preact/hooks'
import { select } from '../../state/navigate.ts'
import { selection } from '../../state/view.ts'
import { LinkButton } from '../../ui/Button.tsx'
import { selectChunk, useChunks } from '../chunkColumns.tsx'
import { selectRowGroup } from '../ChunkTable.tsx'
import type { Survey } from '../regions.ts'
import { ChunkFacts } from './ChunkFacts.tsx'
import { FileFacts } from './FileFacts.tsx'
import { PageFacts } from './PageFacts.tsx'
import { ColumnFacts, RegionFacts, RowGroupFacts } from './PartFacts.tsx'

/** Says in words and figures what is selected, and lists its parts: the text equivalent of the plan. */
export function Inspector({ survey }: { survey: Survey }) {
  const { rowGroup, leaf, page } = selection.value
  const ref = useRef<HTMLElement>(null)
  useLayoutEffect(() => ref.current?.scrollTo(0, 0), [rowGroup, leaf, page])
  return (
    <aside ref={ref} class="split-side" aria-label="Inspector">
      <nav class="trail" aria-label="Selection">
        <LinkButton onClick={() => select({ cell: undefined })}>File</LinkButton>
        {rowGroup !== undefined && (
          <LinkButton onClick={() => selectRowGroup(survey, rowGroup)}>Row group {rowGroup}</LinkButton>
        )}
        {rowGroup !== undefined && leaf !== undefined && (
          <ChunkLink file={survey.file} rowGroup={rowGroup} leaf={leaf} path={survey.leaves[leaf]?.path} />
        )}
        {page !== undefined && <span>Page {page}</span>}
      </nav>
      <Contents key={`${rowGroup}:${leaf}:${page}`} survey={survey} />
    </aside>
  )
}

function ChunkLink({ path, ...chunk }: { file: number; rowGroup: number; leaf: number; path?: string }) {
  const info = useChunks(chunk).value?.[0]
  return <LinkButton onClick={() => info && selectChunk(info)}>{path || '(no name)'}</LinkButton>
}

function Contents({ survey }: { survey: Survey }) {
  const { rowGroup, leaf, page, bytes } = selection.value
  if (rowGroup !== undefined && leaf !== undefined) {
    const chunk = { file: survey.file, rowGroup, leaf }
    return page === undefined ? (
      <ChunkFacts survey={survey} chunk={chunk} />
    ) : (
      <PageFacts survey={survey} page={{ ...chunk, page }} />
    )
  }
  if (rowGroup !== undefined) return <RowGroupFacts survey={survey} rowGroup={rowGroup} />
  if (leaf !== undefined) return <ColumnFacts survey={survey} leaf={leaf} />
  return bytes ? <RegionFacts survey={survey} bytes={bytes} /> : <FileFacts survey={survey} />
}
