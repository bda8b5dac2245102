import './SchemaTab.css'
import type { Overview } from 'parquet-floorplan'
import { useMemo, useState } from 'preact/hooks'
import { boundText } from '../common/cellText.tsx'
import { encodingsText } from '../common/encodings.tsx'
import { KeptForFile } from '../common/KeptForFile.tsx'
import { select } from '../state/navigate.ts'
import { useLeafTotals, useOverview } from '../state/structure.ts'
import { useTable } from '../state/table.ts'
import { useLocatedCell } from '../state/useLocatedCell.ts'
import { inspectedFile, selection } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { Bar } from '../ui/facts.tsx'
import { SearchField } from '../ui/fields.tsx'
import { formatBytes, formatCount, formatShare, plural } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
import { useKept } from '../ui/kept.tsx'
import { type ListColumn, ListTable } from '../ui/ListTable.tsx'
import { openMenu } from '../ui/Menu.tsx'
import { below } from '../ui/point.ts'
import { withAll } from '../ui/sets.ts'
import { Await, Empty } from '../ui/states.tsx'
import { NodeDetails } from './NodeDetails.tsx'
import { entriesOf, type Entry, listed, type Outline } from './outline.ts'

const TEXT_FORMATS = { parquet: 'Parquet message', sql: 'SQL DDL', json: 'JSON' } as const

export function SchemaTab() {
  useLocatedCell()
  return (
    <Await answer={useOverview()}>
      {(overview) => (
        <KeptForFile tab="Schema">
          <Schema overview={overview} />
        </KeptForFile>
      )}
    </Await>
  )
}

function Schema({ overview }: { overview: Overview }) {
  const { value: totals } = useLeafTotals()
  const entries = useMemo(() => entriesOf(overview.schema, totals), [overview, totals])
  const [outline, setOutline] = useKept<Outline>('outline', { search: '', folded: new Set(), isBySize: false })
  const items = useMemo(() => listed(entries, outline), [entries, outline])
  const largest = useMemo(() => entries.reduce((most, entry) => Math.max(most, entry.size), 1), [entries])

  // A leaf is part of the selection that all tabs share; a group is chosen here alone.
  const [group, setGroup] = useState<number>()
  const { leaf } = selection.value
  const chosen = entries[group ?? -1] ?? entries.find(({ node }) => node.leaf === (leaf ?? 0))
  const choose = ({ node, position }: Entry) => {
    setGroup(node.leaf === undefined ? position : undefined)
    if (node.leaf !== undefined) select({ leaf: node.leaf })
  }
  const isGroup = ({ node }: Entry) => node.leaf === undefined
  const fold = ({ position }: Entry, isFolded: boolean) =>
    setOutline({ ...outline, folded: withAll(outline.folded, [position], isFolded) })

  const nameColumn: ListColumn<Entry> = {
    title: 'Name',
    width: 150,
    cell: (entry) =>
      outline.isBySize ? (
        entry.node.path
      ) : (
        <Name entry={entry} isFolded={outline.folded.has(entry.position)} fold={fold} />
      ),
  }
  const shareColumn: ListColumn<Entry> = {
    title: 'Share of file',
    width: 104,
    sort: { isActive: outline.isBySize, toggle: () => setOutline({ ...outline, isBySize: !outline.isBySize }) },
    cell: ({ size }) =>
      totals && (
        <span class="list-share">
          <Bar share={size / largest} />
          <span class="figure muted">{formatShare(size, overview.size)}</span>
        </span>
      ),
  }

  return (
    <div class="split">
      <div class="split-main">
        <div class="toolbar">
          <SearchField
            label="Find a column"
            value={outline.search}
            onChange={(search) => setOutline({ ...outline, search })}
          />
          <span class="muted figure wide-only">
            {plural(items.filter((entry) => !isGroup(entry)).length, 'leaf column')}
          </span>
          <span class="push" />
          <CopySchema />
        </div>
        {items.length === 0 ? (
          <Empty title={outline.search ? 'No column matches.' : 'The schema has no columns.'} />
        ) : (
          <ListTable
            label="Schema"
            items={items}
            selected={chosen && items.indexOf(chosen)}
            onSelect={choose}
            columns={[nameColumn, ...TYPE_COLUMNS, shareColumn, ...TOTAL_COLUMNS]}
            tree={{
              fold,
              describe: (entry) => ({
                'aria-level': outline.isBySize ? 1 : entry.node.depth + 1,
                'aria-expanded': isGroup(entry) ? !outline.folded.has(entry.position) : undefined,
              }),
            }}
          />
        )}
      </div>
      {chosen && <NodeDetails entry={chosen} overview={overview} />}
    </div>
  )
}

const TYPE_COLUMNS: ListColumn<Entry>[] = [
  { title: 'Type', width: 108, cell: ({ node }) => <span title={node.type}>{node.type}</span> },
  {
    title: 'Physical',
    width: 96,
    isOptional: true,
    cell: ({ node }) => <span class="muted">{node.physicalType ?? 'group'}</span>,
  },
  {
    title: 'Repetition',
    width: 82,
    isOptional: true,
    cell: ({ node }) => <span class="muted">{node.repetition}</span>,
  },
]

const TOTAL_COLUMNS: ListColumn<Entry>[] = [
  { title: 'Size', width: 72, isFigure: true, cell: ({ size }) => size > 0 && formatBytes(size) },
  {
    title: 'Nulls',
    width: 70,
    isFigure: true,
    cell: ({ totals }) => totals?.nulls !== undefined && formatCount(totals.nulls),
  },
  {
    title: 'Encoding',
    width: 110,
    isOptional: true,
    cell: ({ totals }) => totals && encodingsText(totals.encodings, totals.fallbacks > 0),
  },
  { title: 'Min', width: 156, cell: ({ totals }) => boundText(totals?.min) },
  { title: 'Max', width: 156, cell: ({ totals }) => boundText(totals?.max) },
]

function Name({
  entry,
  isFolded,
  fold,
}: {
  entry: Entry
  isFolded: boolean
  fold: (entry: Entry, isFolded: boolean) => void
}) {
  const { name, depth, leaf } = entry.node
  return (
    <span class="schema-name" style={{ paddingLeft: `${depth * 14}px` }} title={entry.node.path}>
      <span class="schema-twist" onClick={() => fold(entry, !isFolded)}>
        {leaf === undefined && <Icon name={isFolded ? 'next' : 'down'} />}
      </span>
      {name}
    </span>
  )
}

function CopySchema() {
  const table = useTable()
  const items = (['parquet', 'sql', 'json'] as const).map((format) => ({
    label: TEXT_FORMATS[format],
    run: () =>
      copy(table.schemaText(format, { file: inspectedFile.value }), () => `the schema as ${TEXT_FORMATS[format]}`),
  }))
  return (
    <Button icon="copy" onClick={(event) => openMenu('Copy schema as', below(event.currentTarget), [items])}>
      Copy schema
    </Button>
  )
}
