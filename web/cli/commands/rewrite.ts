import {
  predictRewrite,
  rewrite as rewriteTable,
  type RewriteOptions,
  type RewriteSizes,
  type Table,
} from 'parquet-floorplan'
import bytes from 'pretty-bytes'
import { columns as aligned } from '../columns.ts'
import { chooseOutput } from '../output.ts'
import { queryOf } from '../query.ts'
import { sizeChange } from '../sizes.ts'
import { type SourceFlags, warnOfFindings, withTable } from '../source.ts'
import { print, printJson, progress, warn } from '../terminal.ts'
import { counted } from '../text.ts'

interface RewriteFlags extends SourceFlags, Pick<RewriteOptions, 'codec' | 'level' | 'rowGroupRows'> {
  output?: string
  sort?: string[]
  bloom?: string[]
  basicEncodings?: boolean
  dryRun?: boolean
  json?: boolean
}

function optionsOf(table: Table, flags: RewriteFlags): RewriteOptions {
  const { codec, level, rowGroupRows } = flags
  const { sort, columns: bloom } = queryOf(table, { sort: flags.sort, columns: flags.bloom })
  return { codec, level, rowGroupRows, sort, bloom, encodings: flags.basicEncodings ? 'basic' : 'all' }
}

function describeSizes({ columns, before, after }: RewriteSizes): string {
  const line = (name: string, before: number, after: number, encodings: string[] = []) => [
    name,
    bytes(before),
    bytes(after),
    sizeChange(before, after),
    encodings.join(' '),
  ]
  const sum = (side: 'before' | 'after') => columns.reduce((total, column) => total + column[side], 0)
  return aligned(
    ['column', '>before', '>after', '>difference', 'encoding'],
    [
      ...columns.map((column) => line(column.name, column.before, column.after, column.encodings)),
      line('(footer, indexes and the rest)', before - sum('before'), after - sum('after')),
      line('(whole)', before, after),
    ],
  )
}

async function predict(table: Table, flags: RewriteFlags): Promise<void> {
  const sizes = await predictRewrite(table, { ...optionsOf(table, flags), onProgress: progress('Sampling') })
  if (flags.json) return printJson({ output: null, rows: table.rowCount, ...sizes })
  const about = sizes.isExact ? '' : 'about '
  print(describeSizes(sizes))
  print(
    `\nIt would take ${about}${bytes(sizes.after)}, in ${about}${counted(sizes.rowGroups, 'row group')}. Nothing was written.`,
  )
}

export async function rewrite(paths: string[], flags: RewriteFlags): Promise<void> {
  if (!flags.dryRun && flags.output === undefined) throw new Error('Name the new file with -o, or give --dry-run.')
  if (flags.json && flags.output === '-') throw new Error('--json prints to standard output. Name a file with -o.')
  const output = flags.output === undefined ? undefined : await chooseOutput(paths, flags)
  if (output?.isTerminal && !flags.dryRun) throw new Error('Parquet is binary. Name a file with -o.')
  await withTable(paths, flags, async (table) => {
    warnOfFindings(table)
    if (flags.dryRun || !output) return predict(table, flags)
    const rewritten = await rewriteTable(table, { ...optionsOf(table, flags), onProgress: progress('Rewriting') })
    try {
      await output.write(rewritten.stream())
    } finally {
      rewritten.close()
    }
    const { sizes } = rewritten
    if (flags.json) return printJson({ output: flags.output, rows: table.rowCount, ...sizes })
    warn(describeSizes(sizes))
    warn(
      `\nWrote ${counted(table.rowCount, 'row')} in ${counted(sizes.rowGroups, 'row group')} to ${flags.output}` +
        `${flags.keys ? ', not encrypted' : ''}. They read back the same as the source's.`,
    )
  })
}
