import { extname } from 'node:path'
import type { ColumnRef, ExportOptions, Progress, Query, Table } from 'parquet-floorplan'
import { chooseOutput, type Output } from '../output.ts'
import { type SourceFlags, withTable } from '../source.ts'
import { progress, warn } from '../terminal.ts'
import { counted, describe } from '../text.ts'

export const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'parquet', 'arrow'] as const
type Format = (typeof FORMATS)[number]

const OTHER_EXTENSIONS: Record<string, Format | undefined> = {
  '.ndjson': 'jsonl',
  '.arrows': 'arrow',
  '.pq': 'parquet',
  '.parq': 'parquet',
}

export interface WritingFlags extends SourceFlags {
  format?: Format
  raw?: boolean
  salvage?: boolean
  output?: string
}

interface ExportFlags extends WritingFlags {
  where?: string[]
  search?: string
  columns?: string[]
  sort?: string[]
  offset?: number
  limit?: number
}

export async function exportRows(path: string, flags: ExportFlags): Promise<void> {
  const output = await chooseOutput(path, flags)
  const format = formatOf(flags, output)
  await withTable(path, flags, async (table) => {
    for (const finding of table.findings) warn(describe(finding))
    await writeRows(table, { ...queryOf(table, flags), format, raw: flags.raw }, output)
  })
}

export function formatOf(flags: WritingFlags, output: Output): Format {
  const extension = extname(flags.output ?? '').toLowerCase()
  const format =
    flags.format ?? FORMATS.find((name) => extension === `.${name}`) ?? OTHER_EXTENSIONS[extension] ?? 'csv'
  if (format === 'parquet' && output.isTerminal) throw new Error('Parquet is binary. Name a file with -o.')
  if (format === 'arrow' && output.isTerminal) throw new Error('Arrow is binary. Name a file with -o.')
  return format
}

export async function writeRows(table: Table, options: ExportOptions, output: Output): Promise<void> {
  let last: Partial<Progress> = {}
  const draw = progress('Exporting')
  const onProgress = (state: Progress) => {
    last = state
    if (!output.isTerminal) draw(state)
  }
  await output.write(table.export({ ...options, onProgress }))
  const { guarded, dropped } = last
  if (guarded) {
    warn(`Put a ' before ${counted(guarded, 'cell')} that a spreadsheet would run. --raw leaves them as they are.`)
  }
  warnOfDropped(dropped)
}

export function warnOfDropped(dropped = 0): void {
  if (dropped > 0) warn(`Left out ${counted(dropped, 'row')} with a lost cell. "floorplan check" tells more.`)
}

/** A column's whole name wins over the syntax, so that names may hold commas and colons. `#2` is the second column. */
function queryOf(table: Table, { where = [], search, columns, sort, offset, limit }: ExportFlags): Query {
  const isName = (text: string) => table.columns.some(({ name }) => name === text)
  const columnOf = (text: string): ColumnRef =>
    isName(text) ? text : /^\s*#\d+\s*$/.test(text) ? Number(text.trim().slice(1)) - 1 : text.trim()
  const sortKey = (text: string) =>
    isName(text)
      ? { column: text }
      : { column: columnOf(text.replace(/:(a|de)sc$/i, '')), descending: /:desc$/i.test(text) }
  const names = (text: string) => (isName(text) ? [text] : text.split(',').map(columnOf))
  const filter = where.length > 1 ? where.map((clause) => `(${clause})`).join(' AND ') : where[0]
  return { filter, search, columns: columns?.flatMap(names), sort: sort?.map(sortKey), offset, limit }
}
