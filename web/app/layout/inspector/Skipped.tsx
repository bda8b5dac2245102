import { useMemo } from 'preact/hooks'
import { readFilesOf, scan } from '../../state/scan.ts'
import { useTable } from '../../state/table.ts'
import { Facts, Section } from '../../ui/facts.tsx'
import { formatCount, plural } from '../../ui/format.ts'
import { ListTable } from '../../ui/ListTable.tsx'
import { sum } from '../../ui/numbers.ts'
import { selectRowGroup } from '../ChunkTable.tsx'
import type { Survey } from '../regions.ts'
import { reasonOf, useSkips } from '../skips.ts'

/** What the plan veils, in words. */
export function Skipped({ survey }: { survey: Survey }) {
  const table = useTable()
  const { summary } = scan.data.value
  const groups = [...useSkips(survey).values()]
  const filesRead = useMemo(() => summary && readFilesOf(table, summary).length, [table, summary])
  if (!summary?.skipped.length) return null
  const byReason = [
    ...Map.groupBy(
      groups.flatMap(({ skips }) => skips),
      reasonOf,
    ),
  ].map(([reason, some]) => [`By ${reason}`, plural(sum(some.map(({ rows }) => rows[1] - rows[0])), 'row')] as const)
  return (
    <Section title="Skipped by the filter">
      {table.files.length > 1 && (
        <p>
          It read {formatCount(filesRead ?? 0)} of {plural(table.files.length, 'file')}.{' '}
          {groups.length > 0 ? 'In this one it skipped:' : 'In this one it skipped nothing.'}
        </p>
      )}
      <Facts of={Object.fromEntries(byReason)} />
      {groups.length > 0 && (
        <ListTable
          label="Skipped row groups"
          items={groups}
          onSelect={({ rowGroup }) => selectRowGroup(survey, rowGroup)}
          columns={[
            { title: 'Group', width: 56, cell: ({ rowGroup }) => rowGroup },
            { title: 'What', width: 200, cell: ({ text }) => text },
          ]}
        />
      )}
    </Section>
  )
}
