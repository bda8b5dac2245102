import type { Report, Table } from 'parquet-floorplan'
import { EXIT } from '../failure.ts'
import { chooseOutput } from '../output.ts'
import { type SourceFlags, withTable } from '../source.ts'
import { printJson, progress, warn } from '../terminal.ts'
import { counted, describe } from '../text.ts'

interface RepairFlags extends SourceFlags {
  output: string
  partial?: boolean
  dropLostColumns?: boolean
  json?: boolean
}

const OTHER_WAYS = '--partial keeps rows that have lost cells, and --drop-lost-columns keeps the other columns.'

function wholeColumns({ columns }: Table, { losses }: Report): number[] {
  const lost = new Set(losses.map(({ column }) => column))
  return [...columns.keys()].filter((column) => !lost.has(column))
}

export async function repair(paths: string[], flags: RepairFlags): Promise<void> {
  const { partial, dropLostColumns } = flags
  if (partial && dropLostColumns) throw new Error('Give --partial or --drop-lost-columns, not both.')
  if (flags.json && flags.output === '-') throw new Error('--json prints to standard output. Name a file with -o.')
  const output = await chooseOutput(paths, flags)
  if (output.isTerminal) throw new Error('Parquet is binary. Name a file with -o.')
  await withTable(paths, { ...flags, salvage: true }, async (table) => {
    const report = await table.check({ onProgress: progress('Checking') })
    const { verdict, summary, findings, rows } = report
    warn([summary, ...findings.map(describe)].join('\n\n'))
    const columns = dropLostColumns ? wholeColumns(table, report) : undefined
    const keepsEveryRow = columns ? columns.length > 0 : partial && verdict !== 'unreadable'
    const kept = keepsEveryRow ? table.rowCount : rows.whole
    if (kept < table.rowCount && rows.partial > 0 && !dropLostColumns) warn(`\n${OTHER_WAYS}`)
    if (columns?.length === 0 || (kept === 0 && (table.rowCount > 0 || verdict !== 'ok'))) {
      process.exitCode = EXIT.damaged
      if (flags.json) printJson({ output: null, rows: 0, droppedColumns: [], report })
      return warn(`\nNo ${columns ? 'column' : 'row'} is complete, so nothing was written.`)
    }
    await output.write(table.repair({ partial, columns, onProgress: progress('Writing') }))
    const dropped = table.columns.filter((_, position) => columns && !columns.includes(position))
    const droppedColumns = dropped.map(({ name }) => name)
    if (flags.json) printJson({ output: flags.output, rows: kept, droppedColumns, report })
    if (dropped.length > 0) warn(`\nLeft out: ${droppedColumns.join(', ')}.`)
    warn(`\nWrote ${counted(kept, 'row')} to ${flags.output}${flags.keys ? ', not encrypted' : ''}.`)
  })
}
