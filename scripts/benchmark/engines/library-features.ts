// Each feature as a call to the library, in a page, on a file that is opened afresh.
import type { Table } from '../../../web/lib/index.ts'
import { type Sample, timed } from '../sample.ts'
import { EXPORTED, PAGE, SEARCH, SORTED, TIPS } from '../tasks.ts'
import { start, using } from './floorplan.ts'

const SCAN_BEFORE_CANCEL_MS = 300

const drain = (stream: ReadableStream) => stream.pipeTo(new WritableStream())
const firstPage = (table: Table) => table.rows({ limit: PAGE })
const middleOf = (table: Table) => table.rowCount >> 1
const exported = (format: 'csv' | 'jsonl' | 'parquet') => (table: Table) =>
  drain(table.export({ format, filter: EXPORTED }))

/** Times only its last step. */
async function nextPage(table: Table): Promise<number> {
  await firstPage(table)
  const began = performance.now()
  await table.rows({ offset: PAGE, limit: PAGE })
  return performance.now() - began
}

/** Times from the abort until the pool has answered another scan, of a table that takes it no time. */
async function cancel(table: Table, small: File): Promise<number> {
  const signal = AbortSignal.timeout(SCAN_BEFORE_CANCEL_MS)
  await table.count({ search: SEARCH, signal }).catch(() => {})
  if (!signal.aborted) throw new Error('The search ended before it was cancelled.')
  const began = performance.now()
  await using([small], (other) => other.count({ filter: TIPS.sql }))
  return performance.now() - began
}

const JOBS = {
  firstPage,
  middlePage: (table) => table.rows({ offset: middleOf(table), limit: PAGE }),
  filter: (table) => table.count({ filter: TIPS.sql }),
  search: (table) => table.count({ search: SEARCH }),
  sort: (table) => table.rows({ sort: [{ column: SORTED }], limit: PAGE }),
  deepSort: (table) => table.rows({ sort: [{ column: SORTED }], offset: middleOf(table), limit: PAGE }),
  profile: (table) => table.profile(SORTED),
  csv: exported('csv'),
  jsonl: exported('jsonl'),
  parquet: exported('parquet'),
  check: (table) => table.check(),
  repair: (table) => drain(table.repair()),
  Schema: (table) => Promise.all([table.overview(), table.leafTotals()]),
  Layout: (table) => Promise.all([table.overview(), table.layout()]),
  Metadata: (table) => Promise.all([table.overview(), table.footerTree()]),
} satisfies Record<string, (table: Table) => Promise<unknown>>

export type LibraryJob = 'nextPage' | 'cancel' | keyof typeof JOBS

export async function sample(job: LibraryJob, salvage: boolean): Promise<Sample> {
  const [small, file] = document.querySelector('input')!.files!
  await start()
  await using([small], firstPage)
  if (job === 'nextPage') return { ms: await using([file], nextPage) }
  if (job === 'cancel') return { ms: await using([file], (table) => cancel(table, small)) }
  return timed(() => using<unknown>([file], JOBS[job], salvage).then(() => ''))
}
