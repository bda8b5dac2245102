import { compare } from '../compare/compare.ts'
import type { Bytes } from '../engine/messages.ts'
import { Urgency } from '../engine/pool.ts'
import { FloorplanError } from '../error.ts'
import { ioError } from '../sources/failure.ts'
import type { Spool } from '../sources/input.ts'
import { createSpool } from '../sources/spool.ts'
import type { Range } from '../types/findings.ts'
import type { CallOptions, Progress } from '../types/query.ts'
import type { RewriteOptions, RewriteSizes, Rewritten } from '../types/rewrite.ts'
import type { Table } from '../types/table.ts'
import { streamOf } from './export.ts'
import { internalsOf } from './internals.ts'
import { planParquet } from './parquet-options.ts'
import { mapPieces, type Piece } from './pieces.ts'
import { copyBytes } from './repair.ts'
import type { Views } from './views.ts'

/** A prediction writes so many pieces, from all over the table. */
const SAMPLES = 4
/** Where writing ends and reading back starts, in thousandths of the progress. */
const WRITTEN = 500

const lostRowsError = () =>
  new FloorplanError({
    code: 'page-damaged',
    message: 'Some rows are lost to damage, and a rewrite keeps every row. Repair the table first.',
  })

/** Reports a part of a call's work as its share of the whole. */
const within =
  ({ onProgress }: CallOptions, start: number, end: number) =>
  ({ done, total }: Progress) =>
    onProgress?.({ done: Math.round(start + ((end - start) * done) / total), total: 1000 })

/** Writes the pieces that `isWanted` picks by their rows' positions in the new file, and yields them in order. */
async function* writeGroups(
  views: Views,
  given: RewriteOptions,
  isWanted: (rows: Range) => boolean,
  signal: AbortSignal,
) {
  const { codec = 'zstd', encodings = 'all', level, rowGroupRows, bloom, sort } = given
  const options = await planParquet(views, { codec, encodings, level, rowGroupRows, bloom, sort }, signal)
  const args = { columns: views.columns.fields(undefined), options }
  let next = 0
  const write = async (piece: Piece, signal: AbortSignal) => {
    const rows: Range = [next, (next += piece.count)]
    if (!isWanted(rows)) return undefined
    const extras = { ...piece.extras, signal }
    const { value, blobs } = await views.session.pooled(
      Urgency.scan,
      'parquetGroup',
      { ...args, ...piece.args },
      extras,
    )
    if (value < piece.count) throw lostRowsError()
    return { rows, bytes: blobs[0], metadata: blobs[1] }
  }
  for await (const written of mapPieces(views, { sort }, 'rewrite', signal, write, rowGroupRows)) {
    if (!written) continue
    given.onProgress?.({ done: written.rows[1], total: views.rowCount })
    yield written
  }
}

async function sizesOf(views: Views, groups: Bytes[], sampled: Range[], signal: AbortSignal): Promise<RewriteSizes> {
  return (await views.session.front('forecastRewrite', { sampled }, { blobs: groups, signal })).value
}

async function writeFile(views: Views, options: RewriteOptions, spool: Spool, signal: AbortSignal) {
  const { session } = views
  const groups: Bytes[] = []
  await spool.write((await session.front('parquetMagic', {}, { signal })).blobs[0])
  const reporting = { ...options, onProgress: within(options, 0, WRITTEN) }
  for await (const { bytes, metadata } of writeGroups(views, reporting, () => true, signal)) {
    await spool.write(bytes)
    groups.push(metadata)
  }
  const asked = views.range({ sort: options.sort })
  const columns = views.columns.fields(undefined)
  await spool.write((await session.front('parquetFooter', { columns, asked }, { blobs: groups, signal })).blobs[0])
  return sizesOf(views, groups, asked ? [asked] : [], signal)
}

async function checkCopy(table: Table, copy: Table, options: CallOptions): Promise<void> {
  const difference = await compare(table, copy, options)
  difference.close()
  const { added, removed } = difference.rows
  const unpaired = difference.columns.filter(({ before, after }) => !before || !after).length
  if (added + removed + unpaired === 0) return
  throw ioError(
    `The rewritten file does not read back as its source, so it was discarded: ${removed} rows are missing, ` +
      `${added} are new, and ${unpaired} columns are in only one of the two.`,
  )
}

/** The sizes that `rewrite` would give. It writes a few row groups to memory, and after a sort it reads every row. */
export async function predictRewrite(table: Table, options: RewriteOptions = {}): Promise<RewriteSizes> {
  const { views } = internalsOf(table)
  const signal = views.session.signal(options)
  const probes = Array.from({ length: SAMPLES }, (_, i) => Math.floor((views.rowCount * (i + 0.5)) / SAMPLES))
  const isSampled = ([start, end]: Range) => probes.some((row) => row >= start && row < end)
  const groups: Bytes[] = []
  const sampled: Range[] = []
  for await (const { rows, metadata } of writeGroups(views, options, isSampled, signal)) {
    groups.push(metadata)
    sampled.push(rows)
  }
  return sizesOf(views, groups, options.sort?.length ? [] : sampled, signal)
}

/** Writes a table's rows as one new Parquet file, reads that back, and compares it with the table. It is never encrypted. */
export async function rewrite(table: Table, options: RewriteOptions = {}): Promise<Rewritten> {
  const { views, openSpool } = internalsOf(table)
  const signal = views.session.signal(options)
  const spool = await createSpool()
  let copy: Table | undefined
  try {
    const sizes = await writeFile(views, options, spool, signal)
    copy = await openSpool(spool, { signal })
    await checkCopy(table, copy, { signal, onProgress: within(options, WRITTEN, 1000) })
    const { session } = internalsOf(copy).views
    const [{ size }] = copy.files
    return {
      sizes: { ...sizes, after: size },
      stream: () => streamOf(session.signal(), (signal) => copyBytes(session, 0, [[0, size]], signal)),
      close: () => copy?.close(),
    }
  } catch (error) {
    copy?.close()
    await spool.remove()
    throw error
  }
}
