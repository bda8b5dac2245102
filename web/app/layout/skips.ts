import type { ScanSummary } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { scan } from '../state/scan.ts'
import { formatShare } from '../ui/format.ts'
import { sum } from '../ui/numbers.ts'
import type { Survey } from './regions.ts'

type Skip = ScanSummary['skipped'][number]

/** What the filter did not read of one row group. */
export interface GroupSkip {
  rowGroup: number
  skips: Skip[]
  rows: number
  /** Of the group's rows. */
  share: number
  /** `Skipped by statistics`, `90.0% skipped by page index`. */
  text: string
}

export const reasonOf = ({ by }: Pick<Skip, 'by'>) => by.replace('-', ' ').replace('bloom', 'Bloom')

function groupSkip(rowGroup: number, skips: Skip[], { overview }: Survey): GroupSkip {
  const [start, end] = overview.rowGroups[rowGroup]?.rows ?? [0, 0]
  const rows = sum(skips.map(({ rows: [from, to] }) => to - from))
  const amount = rows < end - start ? `${formatShare(rows, end - start)} skipped` : 'Skipped'
  const reasons = [...new Set(skips.map(reasonOf))].join(' and ')
  return { rowGroup, skips, rows, share: rows / (end - start), text: `${amount} by ${reasons}` }
}

/** By row group, in order. */
export function useSkips(survey: Survey): ReadonlyMap<number, GroupSkip> {
  const { summary } = scan.data.value
  return useMemo(() => {
    const ofFile = summary?.skipped.filter(({ file }) => file === survey.file) ?? []
    const byGroup = [...Map.groupBy(ofFile, ({ rowGroup }) => rowGroup)].sort(([a], [b]) => a - b)
    return new Map(byGroup.map(([rowGroup, skips]) => [rowGroup, groupSkip(rowGroup, skips, survey)]))
  }, [summary, survey])
}
