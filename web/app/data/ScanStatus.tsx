import type { ScanSummary, Table } from 'parquet-floorplan'
import { useEffect, useState } from 'preact/hooks'
import { showInLayout } from '../state/navigate.ts'
import { readFilesOf, scan, scanProgress } from '../state/scan.ts'
import { useOpened } from '../state/table.ts'
import { sort } from '../state/view.ts'
import { LinkButton } from '../ui/Button.tsx'
import { formatBytes, formatCount, plural } from '../ui/format.ts'
import { ProgressBar } from '../ui/states.tsx'
import { clearSort } from './actions.ts'
import { pageProgress } from './grid/usePage.ts'

/** Of a folder it shows a file that was read, and if it can, one that was also skipped in part. */
function showSkips(table: Table, summary: ScanSummary): void {
  const read = readFilesOf(table, summary)
  showInLayout({ cell: undefined }, (read.find(({ skippedRows }) => skippedRows > 0) ?? read[0])?.file)
}

export function ScanStatus() {
  const { stop, resume, summary } = scan.value
  const { table, settings } = useOpened()
  if (stop)
    return (
      <span class="cluster">
        <ProgressBar label="Scanning" progress={scanProgress.value} />
        <LinkButton onClick={stop}>Cancel</LinkButton>
      </span>
    )
  if (pageProgress.value && sort.value.length > 0)
    return (
      <span class="cluster">
        <ProgressBar label="Sorting" progress={pageProgress.value} />
        <LinkButton onClick={clearSort}>Cancel the sort</LinkButton>
      </span>
    )
  if (resume)
    return (
      <span class="muted">
        Scan cancelled. <LinkButton onClick={resume}>Run again</LinkButton>
      </span>
    )
  if (!summary) return null
  const { rowGroups, bytes, skipped } = summary
  return (
    <span class="muted">
      Read {formatCount(rowGroups.read)} of {plural(rowGroups.total, 'row group')}, {formatBytes(bytes.read)} of{' '}
      {formatBytes(bytes.total)}. {settings.salvage && 'Lost and locked cells match nothing. '}
      {skipped.length > 0 && <LinkButton onClick={() => showSkips(table, summary)}>See what was skipped</LinkButton>}
    </span>
  )
}

const COUNTER_REFRESH_MS = 250

export function BytesFetched() {
  const { table, choice } = useOpened()
  const [bytes, setBytes] = useState(table.bytesRead)
  useEffect(() => {
    if (!choice.isRemote) return
    const timer = setInterval(() => setBytes(table.bytesRead), COUNTER_REFRESH_MS)
    return () => clearInterval(timer)
  }, [table])
  return choice.isRemote ? <span class="muted">{formatBytes(bytes)} fetched</span> : null
}
