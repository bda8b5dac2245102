import type { Table } from 'parquet-floorplan'
import { useRead } from './table.ts'
import { inspectedFile } from './view.ts'

/** A fact about one file that several tabs need. It is asked for once, and kept while that file is the one shown. */
function sharedFact<T>(ask: (table: Table, file: number) => Promise<T>) {
  const kept = new WeakMap<Table, { file: number; answer: Promise<T> }>()

  const get = (table: Table, file: number) => {
    const known = kept.get(table)
    if (known?.file === file) return known.answer
    const answer = ask(table, file)
    kept.set(table, { file, answer })
    answer.catch(() => kept.delete(table))
    return answer
  }
  return function useFact(isWanted = true) {
    const file = inspectedFile.value
    return useRead((table) => (isWanted ? get(table, file) : undefined), [file, isWanted])
  }
}

export const useOverview = sharedFact((table, file) => table.overview({ file }))
export const useLayout = sharedFact((table, file) => table.layout({ file }))
export const useLeafTotals = sharedFact((table, file) => table.leafTotals({ file }))
export const useAdvice = sharedFact((table, file) => table.advice({ file }))
