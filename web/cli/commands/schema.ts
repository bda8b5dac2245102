import type { Table } from 'parquet-floorplan'
import { columns } from '../columns.ts'
import { type SourceFlags, warnOfFindings, withTable } from '../source.ts'
import { print, printJson } from '../terminal.ts'

export function listColumns(table: Table): string {
  const types = table.columns.map(({ name, type, partition }) => [name, partition ? `${type} (partition)` : type])
  return columns(['column', 'type'], types)
}

export function schema(paths: string[], flags: SourceFlags & { json?: boolean }): Promise<void> {
  return withTable(paths, flags, (table) => {
    warnOfFindings(table)
    if (flags.json) printJson(table.columns)
    else print(listColumns(table))
  })
}
