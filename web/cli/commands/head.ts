import { headingOf, type QueryFlags, queryOf } from '../query.ts'
import { printRows } from '../rows.ts'
import { type SourceFlags, warnOfFindings, withTable } from '../source.ts'

interface HeadFlags extends SourceFlags, QueryFlags {
  rows: number
  salvage?: boolean
  json?: boolean
}

export async function head(paths: string[], flags: HeadFlags): Promise<void> {
  if (flags.json)
    return (await import('./export.ts')).exportRows(paths, { ...flags, limit: flags.rows, format: 'json' })
  await withTable(paths, flags, async (table) => {
    warnOfFindings(table)
    const query = { ...queryOf(table, flags), limit: flags.rows }
    await printRows(table, query, query.columns?.map((column) => headingOf(table, column)) ?? table.columns)
  })
}
