import { batch } from '@preact/signals'
import type { Table } from 'parquet-floorplan'
import { reopen } from './document.ts'
import * as view from './view.ts'

export const FORMAT_NAMES: Record<Table['format'], string> = { parquet: 'Parquet', delta: 'Delta', iceberg: 'Iceberg' }

export const hasVersions = ({ format }: Table) => format !== 'parquet'

/** Opens another version, or the newest. It may have other columns, so only what is typed as text is kept. */
export function showVersion(version?: string): void {
  const kept = [view.filter.data, view.search.data].map((signal) => [signal, signal.value] as const)
  const [tab, query] = [view.tab.value, view.askedQuery.value]
  batch(() => {
    view.resetView()
    for (const [signal, value] of kept) signal.value = value
    view.tab.value = tab
    view.askedQuery.value = query
  })
  reopen({ version, salvage: undefined })
}
