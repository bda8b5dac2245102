import { predictRewrite, type RewriteOptions, type RewriteSizes, type Table } from 'parquet-floorplan'
import { useOpened } from '../state/table.ts'
import { type Async, pause, useAsync } from '../ui/useAsync.ts'

const known = new WeakMap<Table, Map<string, RewriteSizes>>()

/** Tries the settings on some of the open table, once they have stood for a moment. Each answer is remembered. */
export function usePrediction(options: RewriteOptions | undefined, pauseMs = 0): Async<RewriteSizes> {
  const { table } = useOpened()
  const key = JSON.stringify(options)
  const answers = known.get(table) ?? new Map<string, RewriteSizes>()
  known.set(table, answers)
  const predict = async (signal: AbortSignal) => {
    await pause(pauseMs, signal)
    const sizes = await predictRewrite(table, { ...options, signal })
    answers.set(key, sizes)
    return sizes
  }
  const answer = useAsync((signal) => (options && !answers.has(key) ? predict(signal) : undefined), [table, key])
  return answers.has(key) ? { value: answers.get(key) } : answer
}
