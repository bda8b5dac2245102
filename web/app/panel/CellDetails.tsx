import type { CellDetail, CellPlace, Depiction } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { cellText, labelOf } from '../common/cellText.tsx'
import { zoned } from '../data/zones.ts'
import type { GridColumn } from '../state/columns.ts'
import { selectPlace } from '../state/navigate.ts'
import { useColumns, useRead, useTable } from '../state/table.ts'
import { placesOf } from '../state/useLocatedCell.ts'
import { search, showsResult, tab } from '../state/view.ts'
import { Button, LinkButton, Segments } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { download } from '../ui/download.ts'
import { Facts, Section } from '../ui/facts.tsx'
import { formatBytes, formatCount, formatHex, plural } from '../ui/format.ts'
import { JsonTree } from '../ui/JsonTree.tsx'
import { LongText } from '../ui/LongText.tsx'
import { highlighter } from '../ui/marks.tsx'
import { Await } from '../ui/states.tsx'
import { fileNameOf, InFull, useDepiction } from './useDepiction.ts'

const DUMPED_BYTES = 1 << 16
const BYTES_A_LINE = 8
const ITEMS_SHOWN = 200

interface CellProps {
  row: number
  column: GridColumn
}

export function CellDetails({ row, column }: { row: number; column: number }) {
  const described = useColumns()[column]
  const places = useRead(
    (table, signal) => (showsResult.value ? undefined : placesOf(table, row, column, signal)),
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
        <Value row={row} column={described} />
      </Section>
      {!!places.value?.length && <Places places={places.value} />}
    </>
  )
}

function Value({ row, column }: CellProps) {
  // A cell that cannot be depicted may still have its text.
  const { value, error } = useDepiction(row, column, { limit: ITEMS_SHOWN })
  return (
    <Await answer={{ value: error ? null : value }}>
      {(depiction) => <Views row={row} column={column} depiction={depiction} />}
    </Await>
  )
}

function viewsOf(column: GridColumn, depiction: Depiction | null, { text, bytes }: Partial<CellDetail> = {}) {
  // A string column often holds JSON without saying so.
  const isJson = column.kind === 'nested' || (typeof text === 'string' && /^\s*[[{]/.test(text))
  const hasBytes = !!bytes || depiction?.attachments.length === 1
  return [depiction && 'Preview', isJson && 'Tree', 'Text', hasBytes && 'Hex'].filter(
    (view) => typeof view === 'string',
  )
}

function Views({ row, column, depiction }: CellProps & { depiction: Depiction | null }) {
  const table = useTable()
  const [chosen, setChosen] = useState<string>()
  const [attachment, ...others] = depiction?.attachments ?? []
  // The text of an attachment is twice its size in hex, so it is spelled only when it is asked for.
  const needsText = !attachment || chosen === 'Tree' || chosen === 'Text'
  const read = (signal?: AbortSignal) => table.cell(row, column.ref, { signal })
  const answer = useRead((_, signal) => (needsText ? read(signal) : undefined), [needsText])
  const { text = '', stored, bytes = others.length === 0 ? attachment?.bytes : undefined } = answer.value ?? {}
  if (!depiction && (typeof text !== 'string' || text === ''))
    return <Await answer={answer}>{() => <div class="cell-value">{cellText(text)}</div>}</Await>

  const shown = zoned(column)(typeof text === 'string' ? text : '')
  const found = highlighter(search.value)
  const views = viewsOf(column, depiction, answer.value)
  const view = chosen ?? (!depiction?.turns && found?.test(shown) ? 'Text' : (views[0] ?? 'Text'))
  const name = fileNameOf(column, row)
  const fileName = `${name}.${attachment?.extension ?? 'bin'}`
  const wholeText = async () => shown || read().then((cell) => (typeof cell.text === 'string' ? cell.text : ''))
  const asText = () => (view === 'Tree' ? <JsonTree text={shown} /> : <LongText text={shown} found={found} />)
  return (
    <>
      <div class="cluster">
        {views.length > 1 && <Segments label="Show as" options={views} value={view} onChange={setChosen} />}
        <Button icon="copy" label="Copy" onClick={() => copy(wholeText(), () => 'the value')} />
        {bytes && !(attachment && view === 'Preview') && (
          <Button
            icon="download"
            label={`Download ${fileName}`}
            onClick={() => download(new Blob([bytes]), fileName)}
          />
        )}
      </div>
      {view === 'Preview' && depiction ? (
        <InFull depiction={depiction} name={name} found={found} />
      ) : (
        <div class="cell-value">
          {view === 'Hex' && bytes ? <LongText text={hexDump(bytes)} /> : <Await answer={answer}>{asText}</Await>}
        </div>
      )}
      <Facts
        of={{
          Label: labelOf(text, column.labels),
          'In UTC': shown !== text && shown !== '' && cellText(text),
          'Stored as': stored,
          Size: bytes && !attachment && formatBytes(bytes.length),
        }}
      />
    </>
  )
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
