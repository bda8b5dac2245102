import { computed, effect } from '@preact/signals'
import type { Match, Progress, ScanSummary, Table } from 'parquet-floorplan'
import { toError } from '../ui/useAsync.ts'
import { salvageMayHelp } from './causes.ts'
import { salvage } from './document.ts'
import { match, shown } from './query.ts'
import { GRIDS, gridSignal, type GridName, isNarrowed } from './view.ts'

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
export const scan = gridSignal<Scan>({})
export const scanProgress = gridSignal<Progress | undefined>(undefined)

/** The position of the last row that is known to match. */
export const lastIndex = computed(() => (scan.value.total ?? scanProgress.value?.matches ?? 0) - 1)

/** The files of which a filter read any row, and how many rows it skipped in each. */
export function readFilesOf({ files }: Table, { skipped }: ScanSummary): { file: number; skippedRows: number }[] {
  const counts = files.map((_, file) => ({ file, skippedRows: 0 }))
  for (const { file, rows } of skipped) if (counts[file]) counts[file].skippedRows += rows[1] - rows[0]
  return counts.filter(({ file, skippedRows }) => {
    const [start, end] = files[file]?.rows ?? [0, 0]
    return skippedRows < end - start
  })
}

const running = { data: new AbortController(), result: new AbortController(), changes: new AbortController() }

async function count(grid: GridName, table: Table, rows: Match): Promise<void> {
  const controller = (running[grid] = new AbortController())
  const { signal } = controller
  const publish = (state: Scan) => {
    if (!signal.aborted) scan[grid].value = state
  }
  const stop = () => {
    publish({ resume: () => void count(grid, table, rows) })
    controller.abort()
  }
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) scanProgress[grid].value = progress
  }
  scanProgress[grid].value = undefined
  publish({ stop })
  try {
    const total = await table.count({ ...rows, signal, onProgress })
    publish({ total })
    // How a result is laid out is of no interest.
    if (grid === 'data') publish({ total, summary: await table.explain({ ...rows, signal }) })
  } catch (error) {
    if (!(salvageMayHelp(error) && salvage(table, error))) publish({ error: toError(error) })
  }
}

for (const grid of GRIDS) {
  effect(() => {
    running[grid].abort()
    const table = shown[grid].value?.table
    if (table && isNarrowed[grid].value) void count(grid, table, match[grid].value)
    else scan[grid].value = { total: table?.rowCount }
  })
}
