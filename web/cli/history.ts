import type { Table, Version, VersionChange } from 'parquet-floorplan'
import bytes from 'pretty-bytes'
import { columns } from './columns.ts'
import { number } from './text.ts'

/** `+3 -1`, and nothing for what the log does not say. */
function changeIn({ added, removed }: Version, figure: keyof VersionChange, spell: (value: number) => string): string {
  const signed = (sign: string, value: number | null) => (value ? [sign + spell(value)] : [])
  return [...signed('+', added[figure]), ...signed('-', removed[figure])].join(' ')
}

/** A Delta or Iceberg table's versions, oldest first, with a mark at the one that is open. */
export function listVersions(table: Table, versions: Version[]): string {
  const lines = versions.map((version) => [
    version.version === table.version ? '*' : '',
    version.version,
    version.time ?? '',
    version.operation ?? '',
    changeIn(version, 'files', number),
    changeIn(version, 'rows', number),
    changeIn(version, 'bytes', (value) => bytes(value)),
  ])
  return columns(['', '>version', 'time', 'operation', '>files', '>rows', '>size'], lines)
}
