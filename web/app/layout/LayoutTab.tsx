import './LayoutTab.css'
import { signal } from '@preact/signals'
import { useLayoutEffect } from 'preact/hooks'
import { select } from '../state/navigate.ts'
import { useRead } from '../state/table.ts'
import { useLocatedCell } from '../state/useLocatedCell.ts'
import { selection } from '../state/view.ts'
import { Segments } from '../ui/Button.tsx'
import { GoTo, Select } from '../ui/fields.tsx'
import { parseOffset } from '../ui/numbers.ts'
import { Await } from '../ui/states.tsx'
import { ByteStrip } from './ByteStrip.tsx'
import { ChunkTable } from './ChunkTable.tsx'
import { type Colouring, COLOURINGS } from './colouring.ts'
import { type Measure, MEASURES } from './heat/cells.ts'
import { HeatGrid } from './heat/HeatGrid.tsx'
import { HexView } from './hex/HexView.tsx'
import { Inspector } from './inspector/Inspector.tsx'
import { Plan } from './plan/Plan.tsx'
import type { Survey } from './regions.ts'
import { useSurvey } from './useSurvey.ts'

const VIEWS = ['Plan', 'Grid', 'Chunks', 'Bytes'] as const

const view = signal<(typeof VIEWS)[number]>('Plan')
const colouring = signal<Colouring>('Column')
const measure = signal<Measure>('Size')

const selectByte = (offset: number) => select({ bytes: [offset, offset + 1] })

/** When all that is selected is bytes, finds the page that they are in. */
function useOwnerOfBytes(file: number): void {
  const { bytes, rowGroup } = selection.value
  const { value: spans } = useRead(
    (table, signal) =>
      bytes && rowGroup === undefined
        ? table.annotate({ file, start: bytes[0], end: bytes[0] + 1, signal })
        : undefined,
    [file, bytes, rowGroup],
  )
  useLayoutEffect(() => {
    const [span] = spans ?? []
    if (span?.page !== undefined) select({ rowGroup: span.rowGroup, leaf: span.leaf, page: span.page, bytes })
  }, [spans])
}

export function LayoutTab() {
  useLocatedCell()
  return <Await answer={useSurvey()}>{(survey) => <Views survey={survey} />}</Await>
}

function Views({ survey }: { survey: Survey }) {
  useOwnerOfBytes(survey.file)
  return (
    <div class="split layout">
      <div class="split-main">
        <div class="toolbar">
          <Segments label="View" options={VIEWS} value={view.value} onChange={(chosen) => (view.value = chosen)} />
          <Colours />
          <span class="push" />
          <GoTo label="Go to offset" least={0} most={survey.overview.size - 1} parse={parseOffset} onGo={selectByte} />
        </div>
        <ByteStrip survey={survey} marked={selection.value.bytes} onPick={selectByte} />
        <div class="split-main">
          {view.value === 'Plan' && <Plan survey={survey} colouring={colouring.value} />}
          {view.value === 'Grid' && <HeatGrid survey={survey} measure={measure.value} />}
          {view.value === 'Chunks' && <ChunkTable survey={survey} />}
          <HexView survey={survey} />
        </div>
      </div>
      <Inspector survey={survey} />
    </div>
  )
}

function Colours() {
  const caption = <span class="muted wide-only">Colour by</span>
  if (view.value === 'Grid')
    return (
      <>
        {caption}
        <Select
          label="Colour by"
          options={MEASURES}
          value={measure.value}
          onChange={(chosen) => (measure.value = chosen)}
        />
      </>
    )
  if (view.value !== 'Plan') return null
  return (
    <>
      {caption}
      <Select
        label="Colour by"
        options={COLOURINGS}
        value={colouring.value}
        onChange={(chosen) => (colouring.value = chosen)}
      />
    </>
  )
}
