import type { Table } from 'parquet-floorplan'
import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { type Async, useAsync } from '../ui/useAsync.ts'
import { salvageMayHelp } from './causes.ts'
import { gridColumnsOf } from './columns.ts'
import { type Opened, salvage } from './document.ts'

export const OpenedContext = createContext<Opened | undefined>(undefined)

export function useOpened(): Opened {
  const opened = useContext(OpenedContext)
  if (!opened) throw new Error('No file is open.')
  return opened
}

export const useTable = () => useOpened().table

export const useColumns = () => gridColumnsOf(useTable())

/** Asks the open table. A call that meets damage stays unanswered, and is made again of the salvaged table. */
export function useRead<T>(
  read: (table: Table, signal: AbortSignal) => Promise<T> | undefined,
  inputs: unknown[],
): Async<T | undefined> {
  const table = useTable()
  return useAsync<T | undefined>(
    (signal) =>
      read(table, signal)?.catch((error: unknown) => {
        if (salvageMayHelp(error) && salvage(table, error)) return undefined
        throw error
      }),
    [table, ...inputs],
  )
}
