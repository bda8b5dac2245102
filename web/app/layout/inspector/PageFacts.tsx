import type { PageDetail, PageRef } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { boundText, cellText } from '../../common/cellText.tsx'
import { ThriftTree } from '../../common/ThriftTree.tsx'
import { select, showRows } from '../../state/navigate.ts'
import { useRead } from '../../state/table.ts'
import { selection } from '../../state/view.ts'
import { Button, LinkButton } from '../../ui/Button.tsx'
import { Facts, Section, Stepper } from '../../ui/facts.tsx'
import { formatCount, formatOffsets, formatRows, sentenceCase } from '../../ui/format.ts'
import { type ListColumn, ListTable } from '../../ui/ListTable.tsx'
import { within } from '../../ui/numbers.ts'
import { Await } from '../../ui/states.tsx'
import type { Survey } from '../regions.ts'
import { sizeFact, unpackedFact } from './PartFacts.tsx'

const ENTRIES_SHOWN = 500

const CHECKSUMS = {
  matches: <span class="tag tone-good">matches</span>,
  fails: <span class="tag tone-damage">fails</span>,
  none: <span class="muted">none</span>,
}

/** The page with its entries from `offset` on. Without an offset, nothing is read. */
const usePage = (page: Required<PageRef>, offset?: number, row?: number) =>
  useRead(
    (table, signal) =>
      offset === undefined ? undefined : table.page({ ...page, offset, limit: ENTRIES_SHOWN, row, signal }),
    [page.file, page.rowGroup, page.leaf, page.page, offset, row],
  )

export function PageFacts({ survey, page }: { survey: Survey; page: Required<PageRef> }) {
  const owner = { rowGroup: page.rowGroup, leaf: page.leaf, page: page.page }
  const { cell } = selection.value
  const row = cell?.column === survey.leaves[page.leaf]?.column ? cell?.row : undefined
  const bytesLink = (start: number, end: number) => (
    <LinkButton onClick={() => select({ ...owner, bytes: [start, end] })}>{formatOffsets([start, end])}</LinkButton>
  )
  return (
    <Await answer={usePage(page, 0, row)}>
      {(detail) => {
        const { type, rows, start, body, end, indexEntry: entry } = detail
        return (
          <>
            <Section
              title={`${sentenceCase(type)} page`}
              action={<Button onClick={() => showRows(rows, survey.leaves[page.leaf]?.column)}>Show rows</Button>}
            >
              {detail.error && (
                <p>
                  <span class="tag tone-damage">Does not decode</span> {detail.error}
                </p>
              )}
              <Facts
                of={{
                  Rows: formatRows(rows),
                  Values: detail.values,
                  Encoding: detail.encoding,
                  Checksum: CHECKSUMS[detail.checksum],
                  Size: sizeFact(end - start, survey),
                  Uncompressed: unpackedFact(detail.uncompressedSize, end - body),
                  'Header bytes': body > start && bytesLink(start, body),
                  'Body bytes': end > body && bytesLink(body, end),
                }}
              />
            </Section>
            {entry && (
              <Section title="Index entry">
                <Facts
                  of={{
                    'First row': entry.firstRow,
                    Min: boundText(entry.min),
                    Max: boundText(entry.max),
                    Nulls: entry.allNull ? 'all' : entry.nullCount,
                  }}
                />
              </Section>
            )}
            {detail.entries.length > 0 && <Entries page={page} first={detail} />}
            <Section title="Header">
              <ThriftTree nodes={detail.header} owner={owner} />
            </Section>
          </>
        )
      }}
    </Await>
  )
}

type Entry = PageDetail['entries'][number] & { position: number }

function entryColumns(entries: Entry[]): ListColumn<Entry>[] {
  const figures = { position: '#', repetition: 'Rep', definition: 'Def', dictionaryIndex: 'Index' } as const
  const present = (Object.keys(figures) as (keyof typeof figures)[]).filter((field) =>
    entries.some((entry) => entry[field] !== undefined),
  )
  return [
    ...present.map((field): ListColumn<Entry> => ({
      title: figures[field],
      width: field === 'repetition' || field === 'definition' ? 40 : 60,
      isFigure: true,
      cell: (entry) => entry[field] !== undefined && <span class="muted">{formatCount(entry[field])}</span>,
    })),
    { title: 'Value', width: 160, cell: ({ value }) => <span class="mono">{cellText(value)}</span> },
  ]
}

/** The selected cell's values are marked: one, or as many as its list has. */
function Entries({ page, first }: { page: Required<PageRef>; first: PageDetail }) {
  const marked = first.rowEntries ?? [0, 0]
  const [offset, setOffset] = useState(marked[0] - (marked[0] % ENTRIES_SHOWN))
  const later = usePage(page, offset > 0 ? offset : undefined)
  const title = first.type === 'dictionary' ? 'Dictionary' : 'Levels and values'
  return (
    <Section
      title={title}
      action={<Stepper noun="values" offset={offset} size={ENTRIES_SHOWN} total={first.values} onChange={setOffset} />}
    >
      <Await answer={offset === 0 ? { value: first } : later}>
        {({ entries }) => {
          const items = entries.map((entry, i) => ({ ...entry, position: offset + i }))
          return (
            <ListTable
              label={title}
              items={items}
              columns={entryColumns(items)}
              selected={items.findIndex(({ position }) => within(position, marked))}
              selectedCount={marked[1] - Math.max(marked[0], offset)}
            />
          )
        }}
      </Await>
    </Section>
  )
}
