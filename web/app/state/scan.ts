import { effect, signal } from '@preact/signals'
import type { Match, Progress, ScanSummary, Table } from 'parquet-floorplan'
import { toError } from '../ui/useAsync.ts'
import { salvageMayHelp } from './causes.ts'
import { opened, salvage } from './document.ts'
import { match } from './query.ts'
import { isNarrowed } from './view.ts'

interface Scan {
  /** How many rows are shown, once that is known. */
  total?: number
  summary?: ScanSummary
  error?: Error
  /** Set while it runs. */
  stop?: () => void
  /** Set after the user has stopped it. */
  resume?: () => void
}

/** The count of the rows that match. It goes on while other tabs are shown, and the plan paints what it skipped. */
export const scan = signal<Scan>({})
export const scanProgress = signal<Progress>()

let running = new AbortController()

async function count(table: Table, rows: Match): Promise<void> {
  const controller = (running = new AbortController())
  const { signal } = controller
  const publish = (state: Scan) => {
    if (!signal.aborted) scan.value = state
  }
  const stop = () => {
    publish({ resume: () => void count(table, rows) })
    controller.abort()
  }
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) scanProgress.value = progress
  }
  scanProgress.value = undefined
  publish({ stop })
  try {
    const total = await table.count({ ...rows, signal, onProgress })
    publish({ total })
    publish({ total, summary: await table.explain({ ...rows, signal }) })
  } catch (error) {
    if (!(salvageMayHelp(error) && salvage(table, error))) publish({ error: toError(error) })
  }
}

effect(() => {
  running.abort()
  const table = opened.value?.table
  if (table && isNarrowed.value) void count(table, match.value)
  else scan.value = { total: table?.rowCount }
})
