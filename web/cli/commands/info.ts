import type { Advice, Table, Version } from 'parquet-floorplan'
import bytes from 'pretty-bytes'
import { columns } from '../columns.ts'
import { EXIT } from '../failure.ts'
import { listVersions } from '../history.ts'
import { type SourceFlags, withTable } from '../source.ts'
import { oneLine, print, printJson } from '../terminal.ts'
import { counted, describe, number } from '../text.ts'
import { listColumns } from './schema.ts'

/** Salvages, so that a damaged file shows what is left of it, with the findings that say so. */
export function info(paths: string[], flags: SourceFlags & { json?: boolean }): Promise<void> {
  return withTable(paths, { ...flags, salvage: true }, async (table) => {
    const { format, version, rowCount, columns, files, findings } = table
    if (findings.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.damaged
    const [advice, versions] = await Promise.all([table.advice(), table.versions()])

    if (flags.json) {
      const metadata = isOneFile(table) && (await table.metadata())
      return printJson({ format, version, versions, rowCount, columns, files, findings, advice, ...metadata })
    }
    const sections = await sectionsOf(table, versions)
    print([headline(table), ...sections, ...findings.map(describe), ...advice.map(describeAdvice)].join('\n\n'))
  })
}

const isOneFile = ({ format, files, columns }: Table) =>
  format === 'parquet' && files.length === 1 && !columns.some(({ partition }) => partition)

async function sectionsOf(table: Table, versions: Version[]): Promise<string[]> {
  if (table.format !== 'parquet') return [listColumns(table), listVersions(table, versions)]
  return isOneFile(table) ? describeFile(table) : describeFiles(table)
}

/** A Delta or Iceberg table is opened from its log, which does not count row groups. */
function headline({ format, version, rowCount, columns, files }: Table): string {
  const sizes = new Map(files.map(({ path, size }) => [path, size]))
  const writers = new Set(files.flatMap(({ writer }) => (writer ? [`Written by ${oneLine(writer)}`] : [])))
  const rowGroups = sum(files.map(({ rowGroups }) => rowGroups))
  const figures = [
    counted(rowCount, 'row'),
    counted(columns.length, 'column'),
    format === 'parquet' ? counted(rowGroups, 'row group') : counted(files.length, 'file'),
    bytes(sum([...sizes.values()])),
  ]
  const state = version === null ? 'with no snapshot' : `at version ${version}`
  const lake = format === 'parquet' ? [] : [`${format === 'delta' ? 'A Delta' : 'An Iceberg'} table, ${state}`]
  return [figures.join(', '), ...lake, ...writers].join('\n')
}

const describeAdvice = ({ topic, title, evidence, change }: Advice) =>
  [`advice (${topic}): ${title}`, evidence, change].map(oneLine).join('\n  ')

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

async function describeFile(table: Table): Promise<string[]> {
  const [{ schema, rowGroups }, totals] = await Promise.all([table.overview(), table.leafTotals()])
  const nodes = schema.map(({ name, depth, type = '', repetition, leaf }) => {
    const total = leaf === undefined ? undefined : totals[leaf]
    const storage = total
      ? [bytes(total.compressedSize), bytes(total.encodedSize), total.codecs.join(' '), total.encodings.join(' ')]
      : ['', '', '', '']
    // The rows beneath a list, map or struct say what it holds.
    return ['  '.repeat(depth) + name, total ? type : type.split('<')[0], repetition, ...storage]
  })
  const groups = rowGroups.map(({ rows, start, end, uncompressedSize }, group) => [
    String(group),
    number(rows[1] - rows[0]),
    bytes(end - start),
    bytes(uncompressedSize),
  ])
  return [
    columns(['column', 'type', 'repetition', '>size', '>uncompressed', 'codec', 'encodings'], nodes),
    columns(['>row group', '>rows', '>size', '>uncompressed'], groups),
  ]
}

function describeFiles(table: Table): string[] {
  const files = table.files.map(({ path, rows, rowGroups, size, unreadable, differences }) => [
    path,
    number(rows[1] - rows[0]),
    number(rowGroups),
    bytes(size),
    unreadable ?? differences.join('; '),
  ])
  return [listColumns(table), columns(['file', '>rows', '>row groups', '>size', 'notes'], files)]
}
