import { FloorplanError, type Table } from 'parquet-floorplan'
import { chooseOutput } from '../output.ts'
import { withTable } from '../source.ts'
import { oneLine, print, progress, warn } from '../terminal.ts'
import { columns, counted, describe } from '../text.ts'
import { formatOf, warnOfDropped, type WritingFlags, writeRows } from './export.ts'

/** A terminal gets no more than a person would scroll through. */
const SHOWN_ROWS = 1000
const SHOWN_BYTES = 80

export async function sql(path: string, query: string, flags: WritingFlags): Promise<void> {
  const output = await chooseOutput(path, flags)
  const format = formatOf(flags, output)
  await withTable(path, flags, async (table) => {
    for (const finding of table.findings) warn(describe(finding))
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
  const { rows } = await result.window({ limit: SHOWN_ROWS, preview: SHOWN_BYTES })
  const headings = result.columns.map(({ name, kind }) => (kind === 'number' ? '>' : '<') + oneLine(name))
  const cells = rows.map((row) =>
    row.map((cell) =>
      cell === null ? 'NULL' : typeof cell === 'string' ? cell : 'preview' in cell ? `${cell.preview}…` : '',
    ),
  )
  print(columns(headings, cells))
  if (result.rowCount > rows.length)
    warn(
      `These are the first ${counted(rows.length, 'row')} of ${counted(result.rowCount, 'row')}. --format csv or -o gives them all.`,
    )
}
