import type { Bytes } from '../engine/messages.ts'
import { Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import type { Finding, Range } from '../types/findings.ts'
import type { RepairOptions } from '../types/table.ts'
import { streamOf, writePieces } from './export.ts'
import { planParquet } from './parquet-options.ts'
import { PIECES_AT_ONCE } from './pieces.ts'
import type { Session } from './session.ts'
import type { Views } from './views.ts'

const COPY_BYTES = 8 * 1024 * 1024

export async function* copyBytes(
  session: Session,
  input: number,
  ranges: Range[],
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  for (const [from, to] of ranges) {
    for (let start = from; start < to; start += COPY_BYTES) {
      yield await session.readBytes({ input, start, end: Math.min(start + COPY_BYTES, to) }, signal)
    }
  }
}

async function* writeRepair(
  views: Views,
  findings: Finding[],
  { onProgress, partial, columns }: RepairOptions,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const { session } = views
  const args = { columns: views.columns.fields(columns) }
  // No stored page fits a partial row's schema, or that of a struct's field on its own.
  const mayCopy = !partial && args.columns.every(({ path }) => path === undefined)
  const copied = args.columns.map(({ column }) => column)
  const { value: rowGroups } = await session.front('rowGroups', {}, { signal })
  const plan = async (rows: Range, signal: AbortSignal) => ({
    rows,
    ...(!mayCopy
      ? { value: undefined, blobs: [] }
      : await session.pooled(Urgency.scan, 'copyGroup', { rows, columns: copied }, { signal })),
  })
  const options = await planParquet(views, { columns }, signal)
  const groups: Bytes[] = []
  const droppedWithin: Range[] = []

  yield* (await session.front('parquetMagic', {}, { signal })).blobs
  for await (const { rows, value, blobs } of inOrder(rowGroups, PIECES_AT_ONCE, signal, plan)) {
    if (value) {
      groups.push(blobs[0])
      yield* copyBytes(session, value.input, value.ranges, signal)
    } else {
      const query = { format: 'parquet', columns, offset: rows[0], limit: rows[1] - rows[0] } as const
      let kept = 0
      for await (const piece of writePieces(views, query, 'parquetGroup', { ...args, partial, options }, signal)) {
        if (piece.value > 0) groups.push(piece.blobs[1])
        kept += piece.value
        yield piece.blobs[0]
      }
      if (kept < query.limit) droppedWithin.push(rows)
    }
    onProgress?.({ done: rows[1], total: views.rowCount })
  }
  const repair = { causes: [...new Set(findings.map(({ cause }) => cause))], droppedWithin, partial }
  yield* (await session.front('parquetFooter', { ...args, repair }, { blobs: groups, signal })).blobs
}

/** Sound row groups are copied as they are, and the others written again without their incomplete rows. */
export function repair(views: Views, findings: Finding[], options: RepairOptions = {}): ReadableStream<Uint8Array> {
  return streamOf(views.session.signal(options), (signal) => writeRepair(views, findings, options, signal))
}
