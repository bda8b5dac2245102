// Usage: node jobs.js LIBRARY JOB PATH. Each job runs in a process of its own, so that its cost can be measured.
import { setTimeout as delay } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import type * as Floorplan from 'parquet-floorplan'
import { PAGE, SORTED } from '../tasks.ts'
import { PAIRS } from './queries.ts'

type Table = Floorplan.Table

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(0)} MB`
const peakBytes = () => process.resourceUsage().maxRSS * 1024

async function exported(table: Table, options: Floorplan.ExportOptions): Promise<string> {
  let size = 0
  for await (const bytes of table.export(options)) size += bytes.length
  return `wrote ${megabytes(size)}`
}

/** Searches as someone types: each is cancelled by the next. */
async function cancelSearches(table: Table): Promise<string> {
  await table.count({ filter: `${SORTED} > 100` })
  await table.rows({ search: '6.94', limit: PAGE })
  const before = peakBytes()
  for (let i = 0; i < 200; i++) {
    const cancel = new AbortController()
    const searching = table.count({ search: `${i}.9`, signal: cancel.signal }).catch(() => {})
    await delay(5)
    cancel.abort()
    await searching
  }
  const cancelled = process.cpuUsage()
  await delay(5000)
  const { user, system } = process.cpuUsage(cancelled)
  return `${((user + system) / 1e6).toFixed(2)} CPU s after the last; the peak was ${megabytes(before)} before`
}

/** The target is for the writing alone, which is the first half of the progress. */
async function rewritten(table: Table, { rewrite }: typeof Floorplan): Promise<string> {
  let written: NodeJS.CpuUsage | undefined
  const file = await rewrite(table, {
    onProgress({ done, total }) {
      if (done >= total / 2) written ??= process.cpuUsage()
    },
  })
  file.close()
  const { before, after } = file.sizes
  const { user, system } = written ?? process.cpuUsage()
  const seconds = (user + system) / 1e6
  return `${seconds.toFixed(2)} CPU s before the read-back; ${((100 * after) / before).toFixed(1)}% of the size`
}

const JOBS = {
  sortedText: (table) => exported(table, { format: 'parquet', sort: [{ column: 'score' }] }),
  sortedTaxi: (table) => exported(table, { format: 'parquet', sort: [{ column: SORTED }] }),
  parquet: (table) => exported(table, { format: 'parquet' }),
  pairs: async (table) => `${await table.count({ filter: PAIRS })} rows`,
  cancelSearches,
  rewritten,

  async previews(table) {
    const idle = peakBytes()
    const { rows } = await table.window({ limit: PAGE, preview: 200 })
    return `${rows.length} rows, ${megabytes(peakBytes() - idle)} above idle`
  },

  /** The clock starts with the process, so it counts loading the library and opening the table. */
  async firstRows(table) {
    await table.rows({ limit: PAGE })
    return `${table.files.length} files, first rows after ${(performance.now() / 1000).toFixed(2)} s`
  },

  async wholeWindow(table) {
    try {
      return `${(await table.rows({ limit: 1000 })).length} rows`
    } catch (error) {
      if ((error as Floorplan.FloorplanError).code === 'too-large') return 'too-large'
      throw error
    }
  },

  /** Everything that reads a whole file, on one open table. */
  async exportAndSort(table) {
    const sort = [{ column: SORTED }]
    await exported(table, { format: 'parquet' })
    for (let page = 0; page < 3; page++) await table.rows({ sort, offset: page * PAGE, limit: PAGE })
    return exported(table, { format: 'parquet', sort })
  },
} satisfies Record<string, (table: Table, library: typeof Floorplan) => Promise<string>>

export type Job = keyof typeof JOBS

const [library, job, source] = process.argv.slice(2)
try {
  const floorplan = (await import(pathToFileURL(library).href)) as typeof Floorplan
  const table = await floorplan.open(source)
  console.log(await JOBS[job as Job](table, floorplan))
  table.close()
} catch (error) {
  console.error(String(error))
  process.exitCode = 1
}
