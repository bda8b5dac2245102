import { type QueryFlags, queryOf } from '../query.ts'
import { type SourceFlags, warnOfFindings, withTable } from '../source.ts'
import { print, printJson, progress } from '../terminal.ts'

export function count(paths: string[], flags: SourceFlags & QueryFlags & { json?: boolean }): Promise<void> {
  return withTable(paths, flags, async (table) => {
    // The columns' types make no difference to a count of all rows.
    const isOfAll = flags.where === undefined && flags.search === undefined
    warnOfFindings({ findings: table.findings.filter(({ cause }) => !isOfAll || cause !== 'schema-drift') })
    const count = await table.count({ ...queryOf(table, flags), onProgress: progress('Counting') })
    if (flags.json) printJson({ count })
    else print(String(count))
  })
}
