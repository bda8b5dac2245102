import {
  type ColumnComparison,
  compare,
  compareColumns,
  type Difference,
  suggestKey,
  type Table,
} from 'parquet-floorplan'
import bytes from 'pretty-bytes'
import { columns as aligned } from '../columns.ts'
import { EXIT, reportFailure } from '../failure.ts'
import { chooseOutput, type Output } from '../output.ts'
import { STANDARD_INPUT } from '../paths.ts'
import { headingOf, queryOf } from '../query.ts'
import { printRows } from '../rows.ts'
import { sizeChange } from '../sizes.ts'
import { warnOfFindings, withTable } from '../source.ts'
import { oneLine, print, printJson, progress } from '../terminal.ts'
import { counted, number } from '../text.ts'
import { formatOf, writeRows, type WritingFlags } from './export.ts'

interface DiffFlags extends WritingFlags {
  since?: string
  key?: string[]
  tolerance?: number
  schemaOnly?: boolean
  rows: number
  json?: boolean
}

type Column = ColumnComparison & { changedCells?: number }

const DIFFERENT = 1
/** Of the columns that differ only in their size, just the first few are listed. */
const RESIZED_LISTED = 10

const isChanged = ({ change, changedCells }: Column) => change !== 'same' || !!changedCells
const sizeOf = (columns: Column[], side: 'before' | 'after') =>
  columns.reduce((sum, column) => sum + (column[side]?.bytes ?? 0), 0)

function changeOf({ change, before, after, changedCells }: Column): string {
  const type = change === 'retyped' ? `${before?.type} to ${after?.type}` : `${change}, ${(before ?? after)?.type}`
  return [change !== 'same' && type, changedCells && counted(changedCells, 'cell')].filter(Boolean).join('; ')
}

function printColumns(columns: Column[]): void {
  const count = (change: Column['change']) => `${number(columns.filter((c) => c.change === change).length)} ${change}`
  const [before, after] = [sizeOf(columns, 'before'), sizeOf(columns, 'after')]
  print(`Columns: ${(['same', 'retyped', 'added', 'removed'] as const).map(count).join(', ')}`)
  print(`Data: ${bytes(before)} to ${bytes(after)}${before === after ? '' : `, ${sizeChange(before, after)}`}`)

  const resized = columns.filter((column) => !isChanged(column) && column.reasons.length > 0)
  const unlisted = new Set(resized.slice(RESIZED_LISTED))
  const listed = columns.filter((column) => (isChanged(column) || column.reasons.length > 0) && !unlisted.has(column))
  const lines = listed.map((column) => [
    column.name,
    changeOf(column),
    ...[column.before, column.after].map((side) => (side ? bytes(side.bytes) : '')),
    sizeChange(column.before?.bytes ?? 0, column.after?.bytes ?? 0),
    column.reasons.map(({ text }) => text).join('; '),
  ])
  if (lines.length > 0)
    print(`\n${aligned(['column', 'change', '>before', '>after', '>difference', 'likely reason'], lines)}`)
  if (unlisted.size > 0) print(`${counted(unlisted.size, 'more column')} changed less in size. --json lists them all.`)
}

/** The key and the columns that changed come first, since a terminal may have no room for the rest. */
async function printChanges({ changes, columns }: Difference, key: string[], limit: number): Promise<void> {
  const changed = new Set(columns.filter(({ changedCells }) => changedCells > 0).map(({ name }) => name))
  const rankOf = (name: string) => (key.includes(name) ? 0 : changed.has(name) ? 1 : 2)
  const [first, ...others] = changes.columns.map((column, position) => ({ ...column, position }))
  const shown = [first, ...others.sort((a, b) => rankOf(a.name) - rankOf(b.name))]
  print('')
  await printRows(changes, { columns: shown.map(({ position }) => position), limit }, shown)
  if (changes.rowCount > limit)
    print(`… and ${counted(changes.rowCount - limit, 'more line')}. -o FILE writes them all.`)
}

/** `most` rows, or one more, so that no `before` is left without its `after`. */
async function wholePairs(difference: Difference, most: number): Promise<number> {
  if (most === 0 || most >= difference.changes.rowCount) return most
  const [last] = await difference.describeRows([most - 1])
  return last.change === 'before' ? most + 1 : most
}

function keyOf(table: Table, { key }: DiffFlags): string[] {
  const { columns = [] } = queryOf(table, { columns: key })
  return columns.map((column) => headingOf(table, column).name)
}

async function report(difference: Difference, key: string[], suggestedKey: string | null, flags: DiffFlags) {
  const { rows, columns, changes } = difference
  const limit = await wholePairs(difference, flags.rows)
  if (flags.json) {
    const first = { columns: changes.columns.map(({ name }) => name), rows: await changes.rows({ limit }) }
    return printJson({ same: process.exitCode === EXIT.ok, rows, columns, suggestedKey, changes: first })
  }
  printColumns(columns)
  const kinds = Object.entries(rows).filter(([kind]) => key.length > 0 || kind !== 'changed')
  print(`\nRows: ${kinds.map(([kind, count]) => `${number(count)} ${kind}`).join(', ')}`)
  if (changes.rowCount > 0 && limit > 0) await printChanges(difference, key, limit)
  if (suggestedKey !== null)
    print(`\n${oneLine(suggestedKey)} is unique in both. Give it as --key to see which cells changed.`)
}

async function diffRows(before: Table, after: Table, flags: DiffFlags, output?: Output): Promise<void> {
  const key = keyOf(before, flags)
  const difference = await compare(before, after, {
    key,
    tolerance: flags.tolerance,
    onProgress: progress('Comparing'),
  })
  try {
    const { rows, columns, changes } = difference
    if (output) await writeRows(changes, { format: formatOf(flags, output), raw: flags.raw }, output)
    const mayPair = key.length === 0 && rows.added > 0 && rows.removed > 0
    const suggestedKey = mayPair ? await suggestKey(before, after, { onProgress: progress('Looking for a key') }) : null
    process.exitCode = changes.rowCount > 0 || columns.some(isChanged) ? DIFFERENT : EXIT.ok
    await report(difference, key, suggestedKey, flags)
  } finally {
    difference.close()
  }
}

async function diffColumns(before: Table, after: Table, flags: DiffFlags): Promise<void> {
  const columns = await compareColumns(before, after)
  const same = !columns.some(isChanged)
  process.exitCode = same ? EXIT.ok : DIFFERENT
  if (flags.json) printJson({ same, columns })
  else printColumns(columns)
}

async function run(first: string, second: string, flags: DiffFlags): Promise<void> {
  if (first === STANDARD_INPUT && second === STANDARD_INPUT) throw new Error('Only one table can be standard input.')
  if (flags.output === '-') throw new Error('The report goes to standard output. Name a file with -o.')
  const output = flags.output === undefined ? undefined : await chooseOutput([first, second], flags)
  await withTable(first, { ...flags, at: flags.since ?? flags.at }, (before) =>
    withTable(second, flags, (after) => {
      warnOfFindings(before)
      warnOfFindings(after)
      return flags.schemaOnly ? diffColumns(before, after, flags) : diffRows(before, after, flags, output)
    }),
  )
}

/** A gate must tell "different" from "could not compare", so even a damaged file ends with the status of an error. */
export async function diff(first: string, second: string, flags: DiffFlags): Promise<void> {
  await run(first, second, flags).catch((error: Error) => {
    reportFailure(error)
    process.exitCode = EXIT.usageOrIo
  })
}
