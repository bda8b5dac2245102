import { FloorplanError, type Table } from 'parquet-floorplan'
import { chooseOutput } from '../output.ts'
import { printRows } from '../rows.ts'
import { warnOfFindings, withTable } from '../source.ts'
import { oneLine, progress, warn } from '../terminal.ts'
import { counted } from '../text.ts'
import { formatOf, warnOfDropped, type WritingFlags, writeRows } from './export.ts'

/** A terminal gets no more than a person would scroll through. */
const SHOWN_ROWS = 1000

export async function sql(paths: string[], query: string, flags: WritingFlags): Promise<void> {
  const output = await chooseOutput(paths, flags)
  const format = formatOf(flags, output)
  await withTable(paths, flags, async (table) => {
    warnOfFindings(table)
    const result = await table.select(query, { onProgress: progress('Running') }).catch((error: unknown) => {
      throw withPointer(error, query)
    })
    try {
      await (output.isTerminal && !flags.format
        ? printAligned(result)
        : writeRows(result, { format, raw: flags.raw }, output))
      warnOfDropped(result.dropped)
    } finally {
      result.close()
    }
  })
}

/** Adds the line that is at fault to the message, with marks under the place. */
function withPointer(error: unknown, query: string): unknown {
  if (!(error instanceof FloorplanError) || !error.position) return error
  const [start, end] = error.position
  const before = oneLine(
    query
      .slice(0, start)
      .replace(/^.*[\r\n]/s, '')
      .replaceAll('\t', ' '),
  ).slice(-60)
  const rest = query
    .slice(start)
    .replace(/[\r\n].*$/s, '')
    .replaceAll('\t', ' ')
    .slice(0, 60)
  const marks = '^'.repeat(Math.max(1, Math.min(end - start, rest.length)))
  return new Error(`${error.message}\n  ${before}${oneLine(rest)}\n  ${' '.repeat(before.length)}${marks}`, {
    cause: error,
  })
}

async function printAligned(result: Table): Promise<void> {
  await printRows(result, { limit: SHOWN_ROWS }, result.columns)
  if (result.rowCount <= SHOWN_ROWS) return
  const [shown, all] = [SHOWN_ROWS, result.rowCount].map((rows) => counted(rows, 'row'))
  warn(`These are the first ${shown} of ${all}. --format csv or -o gives them all.`)
}
