import type { CellDetail, CellPlace, Column } from 'parquet-floorplan'
import { useEffect, useMemo, useState } from 'preact/hooks'
import { cellText } from '../common/cellText.tsx'
import { selectPlace } from '../state/navigate.ts'
import { useRead, useTable } from '../state/table.ts'
import { showsResult, tab } from '../state/view.ts'
import { Button, LinkButton, Segments } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { download } from '../ui/download.ts'
import { Facts, Section } from '../ui/facts.tsx'
import { formatBytes, formatCount, formatHex, plural } from '../ui/format.ts'
import { JsonTree } from '../ui/JsonTree.tsx'
import { LongText } from '../ui/LongText.tsx'
import { Await } from '../ui/states.tsx'

const DUMPED_BYTES = 1 << 16
const BYTES_A_LINE = 8

export function CellDetails({ row, column }: { row: number; column: number }) {
  const described = useTable().columns[column]
  const detail = useRead((table, signal) => table.cell(row, column, { signal }), [row, column])
  const places = useRead(
    (table, signal) => (showsResult.value ? undefined : table.locate(row, column, { signal })),
    [row, column],
  )
  if (!described) return null
  return (
    <>
      <Section title={`Row ${formatCount(row + 1)}`}>
        <div>
          <div class="section-title">{described.name}</div>
          <div class="muted">{described.type}</div>
        </div>
        <Await answer={detail}>{(value) => <Value detail={value} column={described} row={row} />}</Await>
      </Section>
      {!!places.value?.length && <Places places={places.value} />}
    </>
  )
}

function Value({ detail, column, row }: { detail: CellDetail; column: Column; row: number }) {
  const { text, stored, bytes, mediaType } = detail
  const views = [
    ...(mediaType ? ['Picture'] : []),
    // A string column often holds JSON without saying so.
    ...(typeof text === 'string' && /^\s*[[{]/.test(text) ? ['Tree'] : []),
    'Text',
    ...(bytes ? ['Hex'] : []),
  ]
  const [view, setView] = useState(views[0] ?? 'Text')
  if (typeof text !== 'string' || text === '') return <div class="cell-value">{cellText(text)}</div>

  const fileName = `${column.name}-${row + 1}.${mediaType?.replace('image/', '') ?? 'bin'}`
  return (
    <>
      <div class="cluster">
        {views.length > 1 && <Segments label="Show as" options={views} value={view} onChange={setView} />}
        <Button icon="copy" onClick={() => copy(text, () => 'the value')}>
          Copy
        </Button>
        {bytes && (
          <Button icon="download" label="Download the bytes" onClick={() => download(new Blob([bytes]), fileName)} />
        )}
      </div>
      {view === 'Picture' && bytes ? (
        <Picture bytes={bytes} type={mediaType} />
      ) : (
        <div class="cell-value">
          {view === 'Tree' ? (
            <JsonTree text={text} />
          ) : (
            <LongText text={view === 'Hex' && bytes ? hexDump(bytes) : text} />
          )}
        </div>
      )}
      <Facts of={{ 'Stored as': stored, Size: bytes && formatBytes(bytes.length) }} />
    </>
  )
}

function Picture({ bytes, type }: { bytes: Uint8Array<ArrayBuffer>; type?: string }) {
  const url = useMemo(() => URL.createObjectURL(new Blob([bytes], { type })), [bytes])
  useEffect(() => () => URL.revokeObjectURL(url), [url])
  return <img class="cell-picture" src={url} alt="The cell's picture" />
}

function hexDump(bytes: Uint8Array): string {
  const lines = []
  for (let start = 0; start < Math.min(bytes.length, DUMPED_BYTES); start += BYTES_A_LINE) {
    const line = Array.from(bytes.subarray(start, start + BYTES_A_LINE), (byte) => formatHex(byte, 2))
    lines.push(`${formatHex(start, 4)}  ${line.join(' ')}`)
  }
  if (bytes.length > DUMPED_BYTES)
    lines.push(`Download it for the other ${plural(bytes.length - DUMPED_BYTES, 'byte')}.`)
  return lines.join('\n')
}

function Places({ places }: { places: CellPlace[] }) {
  const show = (place: CellPlace) => {
    selectPlace(place)
    tab.value = 'Layout'
  }
  return (
    <Section title="Where it is stored">
      {places.map((place) => (
        <LinkButton key={place.leaf} onClick={() => show(place)}>
          Row group {place.rowGroup} › {place.path} › page {place.page}
        </LinkButton>
      ))}
    </Section>
  )
}
