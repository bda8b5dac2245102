import './HistoryTab.css'
import type { Version, VersionChange } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { CompareVersions } from '../compare/CompareVersions.tsx'
import { useRead, useTable } from '../state/table.ts'
import { showVersion } from '../state/version.ts'
import { tab } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { Facts, Section } from '../ui/facts.tsx'
import { formatBytes, formatCount } from '../ui/format.ts'
import { type ListColumn, ListTable } from '../ui/ListTable.tsx'
import { sum } from '../ui/numbers.ts'
import { Await, Empty } from '../ui/states.tsx'

const COLUMNS_SHOWN = 200

const formatTime = (time: string | null) => time?.replace('T', ' ').replace(/(\.\d+)?Z$/, '')

/** What a version added and removed. A question mark stands for a number that the log does not give. */
function Change({ of: { added, removed }, what }: { of: Version; what: keyof VersionChange }) {
  const [plus, minus] = [added[what], removed[what]]
  const format = (amount: number | null) =>
    amount === null ? '?' : (what === 'bytes' ? formatBytes : formatCount)(amount)
  if (plus === null && minus === null) return <span class="muted">?</span>
  return (
    <span class="history-change">
      {plus !== 0 && <span class="history-added">+{format(plus)}</span>}
      {minus !== 0 && <span>−{format(minus)}</span>}
      {plus === 0 && minus === 0 && <span class="muted">0</span>}
    </span>
  )
}

const columnsFor = (hasLongIds: boolean): ListColumn<Version>[] => [
  { title: hasLongIds ? 'Snapshot' : 'Version', width: hasLongIds ? 184 : 68, cell: ({ version }) => version },
  { title: 'Time (UTC)', width: 150, cell: ({ time }) => formatTime(time) },
  { title: 'Operation', width: 140, cell: ({ operation }) => <span title={operation ?? ''}>{operation}</span> },
  { title: 'Files', width: 96, isFigure: true, cell: (version) => <Change of={version} what="files" /> },
  { title: 'Rows', width: 160, isFigure: true, cell: (version) => <Change of={version} what="rows" /> },
  { title: 'Bytes', width: 150, isFigure: true, cell: (version) => <Change of={version} what="bytes" /> },
]

export function HistoryTab() {
  const answer = useRead((table, signal) => table.versions({ signal }), [])
  return <Await answer={answer}>{(versions) => <History versions={versions} />}</Await>
}

function History({ versions }: { versions: Version[] }) {
  const table = useTable()
  const newestFirst = useMemo(() => versions.toReversed(), [versions])
  const position = newestFirst.findIndex(({ version }) => version === table.version)
  return (
    <div class="split">
      <div class="split-main">
        {versions.length === 0 ? (
          <Empty title="Nothing has been written to this table yet." />
        ) : (
          <ListTable
            label="Versions"
            items={newestFirst}
            columns={columnsFor(table.format === 'iceberg')}
            selected={position}
            onSelect={({ version }) => showVersion(version)}
          />
        )}
      </div>
      <aside class="split-side" aria-label="Version details">
        {newestFirst[position] && <Details version={newestFirst[position]} versions={versions} />}
        <div class="history-columns">
          <Section title="Its columns">
            <Facts
              of={Object.fromEntries(table.columns.slice(0, COLUMNS_SHOWN).map(({ name, type }) => [name, type]))}
            />
            {table.columns.length > COLUMNS_SHOWN && (
              <p class="muted">And {formatCount(table.columns.length - COLUMNS_SHOWN)} more.</p>
            )}
          </Section>
        </div>
      </aside>
    </div>
  )
}

function Details({ version: { version, time, operation }, versions }: { version: Version; versions: Version[] }) {
  const { files, rowCount } = useTable()
  return (
    <Section title="Version shown">
      <div class="section-title">{version}</div>
      <Facts
        of={{
          'Time (UTC)': formatTime(time),
          Operation: operation,
          'Rows in all': rowCount,
          'Files in all': files.length,
          'Size in all': formatBytes(sum(files.map(({ size }) => size))),
        }}
      />
      <div class="cluster">
        <Button onClick={() => (tab.value = 'Data')}>Show rows</Button>
        <CompareVersions versions={versions} />
      </div>
    </Section>
  )
}
