import type { Table } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { useTable } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { Keeping } from '../ui/kept.tsx'

const stores = new WeakMap<Table, Map<string, unknown>>()

/** Keeps a tab's trees and searches as they were left, for each of the table's files. */
export function KeptForFile({ tab, children }: { tab: string; children: ComponentChildren }) {
  const table = useTable()
  const store = stores.get(table) ?? new Map<string, unknown>()
  stores.set(table, store)
  return (
    <Keeping id={`${tab} ${inspectedFile.value}`} store={store}>
      {children}
    </Keeping>
  )
}
