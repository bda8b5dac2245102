import { batch, effect, signal } from '@preact/signals'
import type { Progress, SelectResult } from 'parquet-floorplan'
import { salvageMayHelp } from '../state/causes.ts'
import { type Opened, opened, salvage } from '../state/document.ts'
import { statisticsAreWrong } from '../state/health.ts'
import { openedResult } from '../state/query.ts'
import { retire } from '../state/saving.ts'
import { askedQuery, resetGridView, viewSignal } from '../state/view.ts'
import { derivedName } from '../ui/download.ts'
import { toError } from '../ui/useAsync.ts'

const MOST_REMEMBERED = 30

export type Run =
  | { state: 'running'; sql: string; cancel: () => void }
  | { state: 'done'; sql: string; result: SelectResult; milliseconds: number }
  | { state: 'failed'; sql: string; error: Error }
  | { state: 'cancelled'; sql: string }

/** The last query that was asked. It goes on while other tabs are shown. */
export const run = signal<Run>()
export const runProgress = signal<Progress>()
/** What the editor holds, once that is not what it started with. */
export const draft = viewSignal<string | undefined>(undefined)
/** The newest first. They outlast the file, since the next one may be asked the same. */
export const earlierQueries = signal<string[]>([])

export function ask(sql: string): void {
  batch(() => {
    draft.value = sql
    askedQuery.value = { sql }
  })
}

function show(source?: Opened, table?: SelectResult): void {
  const replaced = openedResult.peek()
  batch(() => {
    resetGridView('result')
    const choice = source && { name: derivedName(source.choice.name, 'query'), load: source.choice.load }
    openedResult.value = choice && table && { kind: 'open', table, choice, settings: {} }
  })
  retire(replaced?.table)
}

async function execute(source: Opened, sql: string, prune: boolean, controller: AbortController): Promise<void> {
  const { signal } = controller
  const cancel = () => {
    controller.abort()
    run.value = { state: 'cancelled', sql }
  }
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) runProgress.value = progress
  }
  runProgress.value = undefined
  run.value = { state: 'running', sql, cancel }
  const start = performance.now()
  try {
    const result = await source.table.select(sql, { signal, onProgress, prune })
    if (signal.aborted) return result.close()
    batch(() => {
      run.value = { state: 'done', sql, result, milliseconds: performance.now() - start }
      earlierQueries.value = [sql, ...earlierQueries.value.filter((other) => other !== sql)].slice(0, MOST_REMEMBERED)
      show(source, result)
    })
  } catch (error) {
    // The salvaged table is asked again when it has opened.
    if (signal.aborted || (salvageMayHelp(error) && salvage(source.table, error))) return
    run.value = { state: 'failed', sql, error: toError(error) }
  }
}

effect(() => {
  const [source, asked] = [opened.value, askedQuery.value]
  // An answer that rests on wrong statistics is worked out again.
  const prune = !statisticsAreWrong.value
  const controller = new AbortController()
  show()
  if (source && asked) void execute(source, asked.sql, prune, controller)
  else run.value = undefined
  return () => controller.abort()
})
