import type { Table } from './types/table.ts'

/** A browser optimises a function once it has done enough work, and this is about enough for the loops over values. */
const ROUNDS = 20
/** A script that opens one file after another never leaves this long a gap. */
const IDLE_MS = 40

const FILTERS = ['price > 30', "moment >= '2024-01-02' AND moment < '2024-01-03'", "text LIKE '%zone%'", "label = 'b'"]
const QUERIES = [
  'SELECT count, count(*), avg(price), sum(price) FROM data WHERE price > 1 GROUP BY 1 ORDER BY 1',
  "SELECT date_trunc('day', moment), label, max(price / place), count(DISTINCT place) FROM data GROUP BY ALL",
]

/** What people do first with a file, the most usual first. */
async function exercise(table: Table, signal: AbortSignal): Promise<void> {
  for (const offset of [0, table.rowCount - 400]) await table.rows({ offset, limit: 400, signal })
  for (const filter of FILTERS) await table.rows({ filter, limit: 100, signal })
  await table.profile('price', { signal })
  await table.rows({ sort: [{ column: 'price', descending: true }], limit: 100, signal })
  await table.count({ search: '6.9', signal })
  await new Response(table.export({ limit: 3000, signal })).arrayBuffer()
  for (const sql of QUERIES) (await table.select(sql, { signal })).close()
}

async function fetchSample(): Promise<Blob> {
  const response = await fetch(new URL('./warm-up.parquet', import.meta.url))
  return response.blob()
}

/**
 * WebAssembly runs several times slower until the browser has optimised it. So while no table is open, this works on a
 * small file of the library's own, and stops as soon as the user's comes.
 */
export class WarmUp {
  readonly #open: (sample: Blob, signal: AbortSignal) => Promise<Table>
  #sample: Promise<Blob> | undefined
  #roundsLeft = ROUNDS
  #pauses = 0
  #running: AbortController | undefined

  constructor(open: (sample: Blob, signal: AbortSignal) => Promise<Table>) {
    this.#open = open
  }

  start(): void {
    if (this.#running || this.#pauses > 0 || this.#roundsLeft === 0) return
    const { signal } = (this.#running = new AbortController())
    // It only saves time, so a failure ends it without a word. The user's own call will report any that matters.
    setTimeout(() => void this.#run(signal).catch(() => {}), IDLE_MS)
  }

  /** Lasts until the function that it gives is called. */
  pause(): () => void {
    this.#pauses++
    this.#running?.abort()
    this.#running = undefined
    return () => {
      this.#pauses--
      this.start()
    }
  }

  async #run(signal: AbortSignal): Promise<void> {
    while (this.#roundsLeft > 0 && !signal.aborted) {
      // A table keeps its pages and matches, so each round opens the file afresh.
      const table = await this.#open(await (this.#sample ??= fetchSample()), signal)
      await exercise(table, signal).finally(() => table.close())
      this.#roundsLeft--
    }
  }
}
