import { type Advice, type Layout, REGION_KINDS } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { AdviceList } from '../../common/AdviceList.tsx'
import { OnRequest } from '../../common/OnRequest.tsx'
import { select } from '../../state/navigate.ts'
import { useAdvice, useLayout } from '../../state/structure.ts'
import { useRead, useTable } from '../../state/table.ts'
import { type BarItem, Bars, Section } from '../../ui/facts.tsx'
import { formatBytes, formatCount, formatShare, plural } from '../../ui/format.ts'
import { Swatch } from '../../ui/Legend.tsx'
import { ListTable } from '../../ui/ListTable.tsx'
import { sum } from '../../ui/numbers.ts'
import { Await } from '../../ui/states.tsx'
import { selectRowGroup } from '../ChunkTable.tsx'
import { columnColour } from '../colouring.ts'
import { kindAt, KINDS, regionAt, selectionOf, sizeAt, type Survey } from '../regions.ts'
import { Skipped } from './Skipped.tsx'

const LARGEST_SHOWN = 10

/** Bytes by each value of a field, largest first. */
function totalsBy(layout: Layout, field: 'kind' | 'leaf'): [value: number, bytes: number][] {
  const totals: number[] = []
  layout[field].forEach((value, i) => {
    if (field === 'kind' || kindAt(layout, i) === 'chunk') totals[value] = (totals[value] ?? 0) + sizeAt(layout, i)
  })
  return totals.flatMap((bytes, value): [number, number][] => [[value, bytes]]).sort((a, b) => b[1] - a[1])
}

/** Figure spaces line the shares up. */
const sized = (amount: number, whole: number) => ({
  amount,
  figure: `${formatBytes(amount)} ${formatShare(amount, whole).padStart(7, '\u2007')}`,
})

function barsOf({ leaves, overview }: Survey, layout: Layout): { columns: BarItem[]; kinds: BarItem[] } {
  const columns = totalsBy(layout, 'leaf')
    .slice(0, LARGEST_SHOWN)
    .map(([leaf, bytes]) => ({
      ...sized(bytes, overview.size),
      label: (
        <>
          <Swatch colour={columnColour(leaf, leaves.length)} /> {leaves[leaf]?.path}
        </>
      ),
      onClick: () => select({ leaf }),
    }))
  const kinds = totalsBy(layout, 'kind').map(([kind, bytes]) => ({
    ...sized(bytes, overview.size),
    label: KINDS[REGION_KINDS[kind] ?? 'unaccounted'].name,
    onClick: () => select(selectionOf(regionAt(layout, layout.kind.indexOf(kind)))),
  }))
  return { columns, kinds }
}

export function FileFacts({ survey }: { survey: Survey }) {
  const isFolder = useTable().files.length > 1
  const layout = useLayout()
  const advice = useAdvice(layout.value !== undefined)
  const bars = useMemo(() => layout.value && barsOf(survey, layout.value), [survey, layout.value])
  const groups = useMemo(
    () => survey.overview.rowGroups.map((group, position) => ({ ...group, position })),
    [survey.overview],
  )
  return (
    <>
      <Skipped survey={survey} />
      {isFolder && <FolderColumns />}
      <Await answer={{ ...layout, value: bars }}>
        {({ columns, kinds }) => (
          <>
            {columns.length > 0 && (
              <Section title={isFolder ? 'Largest columns of this file' : 'Largest columns'}>
                <Bars items={columns} />
              </Section>
            )}
            <AdviceSection advice={advice.value} />
            <Section title="Bytes by kind">
              <Bars items={kinds} />
            </Section>
          </>
        )}
      </Await>
      {groups.length > 0 && (
        <Section title="Row groups">
          <ListTable
            label="Row groups"
            items={groups}
            onSelect={({ position }) => selectRowGroup(survey, position)}
            columns={[
              { title: 'Group', width: 56, cell: ({ position }) => position },
              { title: 'Rows', width: 80, isFigure: true, cell: ({ rows }) => formatCount(rows[1] - rows[0]) },
              { title: 'Size', width: 64, isFigure: true, cell: ({ start, end }) => formatBytes(end - start) },
              { title: 'Unpacked', width: 70, isFigure: true, cell: (group) => formatBytes(group.uncompressedSize) },
            ]}
          />
        </Section>
      )}
    </>
  )
}

function AdviceSection({ advice }: { advice?: Advice[] }) {
  if (!advice?.length) return null
  return (
    <Section title="Advice">
      <AdviceList advice={advice} />
    </Section>
  )
}

function FolderColumns() {
  return (
    <Section title={`Largest columns of all ${plural(useTable().files.length, 'file')}`}>
      <OnRequest label="Add them up (takes every file's footer)">
        <FolderColumnBars />
      </OnRequest>
    </Section>
  )
}

function FolderColumnBars() {
  const { columns, files } = useTable()
  const answer = useRead((table, signal) => table.columnSizes({ signal }), [])
  const whole = sum(files.map(({ size }) => size))
  const barsOfSizes = (sizes: number[]) =>
    sizes
      .flatMap((bytes, column) => (bytes > 0 ? { ...sized(bytes, whole), label: columns[column]?.name } : []))
      .sort((a, b) => b.amount - a.amount)
      .slice(0, LARGEST_SHOWN)
  return <Await answer={answer}>{(sizes) => <Bars items={barsOfSizes(sizes)} />}</Await>
}
