import { extname } from 'node:path'
import type { Progress, Query, Table } from 'parquet-floorplan'
import { chooseOutput } from '../output.ts'
import { type SourceFlags, withTable } from '../source.ts'
import { progress, warn } from '../terminal.ts'
import { counted, describe } from '../text.ts'

export const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'parquet'] as const

interface ExportFlags extends SourceFlags {
  format?: (typeof FORMATS)[number]
  where?: string
  search?: string
  columns?: string[]
  sort?: string[]
  offset?: number
  limit?: number
  raw?: boolean
  salvage?: boolean
  output?: string
}

export async function exportRows(path: string, flags: ExportFlags): Promise<void> {
  const extension = extname(flags.output ?? '').toLowerCase()
  const format = flags.format ?? FORMATS.find((name) => extension === `.${name}`) ?? 'csv'
  const output = await chooseOutput(path, flags)
  if (format === 'parquet' && output.isTerminal) throw new Error('Parquet is binary. Name a file with -o.')

  await withTable(path, flags, async (table) => {
    for (const finding of table.findings) warn(describe(finding))
    let guarded = 0
    const draw = progress('Exporting')
    const onProgress = (state: Progress) => {
      guarded = state.guarded ?? guarded
      if (!output.isTerminal) draw(state)
    }
    await output.write(table.export({ ...queryOf(table, flags), format, raw: flags.raw, onProgress }))
    if (guarded) {
      warn(`Put a ' before ${counted(guarded, 'cell')} that a spreadsheet would run. --raw leaves them as they are.`)
    }
    if (flags.salvage) await reportLosses(table)
  })
}

/** A column's whole name wins over the syntax, so that names may hold commas and colons. */
function queryOf(table: Table, { where, search, columns, sort, offset, limit }: ExportFlags): Query {
  const isName = (text: string) => table.columns.some(({ name }) => name === text)
  const sortKey = (text: string) =>
    isName(text) ? { column: text } : { column: text.replace(/:(a|de)sc$/i, ''), descending: /:desc$/i.test(text) }
  const names = (text: string) =>
    isName(text) ? [text] : text.split(',').map((name) => (isName(name) ? name : name.trim()))
  return { filter: where, search, columns: columns?.flatMap(names), sort: sort?.map(sortKey), offset, limit }
}

async function reportLosses(table: Table): Promise<void> {
  const { summary, rows } = await table.check({ onProgress: progress('Checking') })
  if (rows.whole < table.rowCount) warn(`${summary}\nOnly complete rows were written. "floorplan check" tells more.`)
}
