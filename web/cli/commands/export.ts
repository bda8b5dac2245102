import { extname } from 'node:path'
import type { ExportOptions, Progress, Table } from 'parquet-floorplan'
import { FORMATS } from '../options.ts'
import { chooseOutput, type Output } from '../output.ts'
import { type QueryFlags, queryOf } from '../query.ts'
import { type SourceFlags, warnOfFindings, withTable } from '../source.ts'
import { progress, warn } from '../terminal.ts'
import { counted } from '../text.ts'

type Format = NonNullable<ExportOptions['format']>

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

export async function exportRows(paths: string[], flags: WritingFlags & QueryFlags): Promise<void> {
  const output = await chooseOutput(paths, flags)
  const format = formatOf(flags, output)
  await withTable(paths, flags, async (table) => {
    warnOfFindings(table)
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
