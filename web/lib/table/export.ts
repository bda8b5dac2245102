import type { Bytes } from '../engine/messages.ts'
import type { ArgsOf, Exact } from '../engine/operation.ts'
import { Urgency } from '../engine/pool.ts'
import type { ExportOptions } from '../types/query.ts'
import { planParquet } from './parquet-options.ts'
import { mapPieces, type Piece, totalOf } from './pieces.ts'
import type { Views } from './views.ts'

const encoder = new TextEncoder()

/** Starts only when it is read, and stops its work when it is cancelled. */
export function streamOf(
  signal: AbortSignal,
  write: (signal: AbortSignal) => AsyncGenerator<Uint8Array>,
): ReadableStream<Uint8Array> {
  const cancelled = new AbortController()
  const chunks = write(AbortSignal.any([signal, cancelled.signal]))
  return new ReadableStream(
    {
      async pull(controller) {
        let next = await chunks.next()
        while (!next.done && next.value.length === 0) next = await chunks.next()
        if (next.done) controller.close()
        else controller.enqueue(next.value)
      },
      async cancel(reason) {
        cancelled.abort(reason)
        await chunks.return(undefined)
      },
    },
    { highWaterMark: 0 },
  )
}

/** Has the pool write each piece, and yields them in order. */
export async function* writePieces<Name extends 'textRows' | 'parquetGroup' | 'arrowBatch'>(
  views: Views,
  options: ExportOptions,
  operation: Name,
  args: ArgsOf<Name>,
  signal: AbortSignal,
) {
  const write = async (piece: Piece, signal: AbortSignal) => {
    const given = { ...args, ...piece.args } as Exact<Name, ArgsOf<Name>>
    return { piece, ...(await views.session.pooled(Urgency.scan, operation, given, { ...piece.extras, signal })) }
  }
  const total = options.onProgress ? await totalOf(views, options, signal) : 0
  let done = 0
  const { format = 'csv', rowGroupRows } = options
  const pieces = mapPieces(views, options, format, signal, write, format === 'parquet' ? rowGroupRows : undefined)
  for await (const { piece, value, blobs } of pieces) {
    yield { value, blobs, progress: { done: (done += piece.count), total } }
  }
}

async function* writeText(views: Views, options: ExportOptions, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const { format = 'csv', raw, partial, header = true, onProgress } = options
  const args = {
    format: format as ArgsOf<'textRows'>['format'],
    raw,
    partial,
    columns: views.columns.fields(options.columns),
  }
  const names = await views.session.front('textHeader', args, { signal })
  // Held back until the first rows, so that a bad filter fails before anything is written.
  let start: Bytes[] = format === 'json' ? [encoder.encode('[\n')] : header ? names.blobs : []
  let guarded = header ? names.value.guarded : 0
  let progress = { done: 0, total: 0 }
  let written = 0
  for await (const piece of writePieces(views, options, 'textRows', args, signal)) {
    yield* start
    start = []
    if (format === 'json' && written > 0 && piece.value.rows > 0) yield encoder.encode(',\n')
    written += piece.value.rows
    guarded += piece.value.guarded
    progress = piece.progress
    onProgress?.({ ...progress, guarded, dropped: progress.done - written })
    yield piece.blobs[0]
  }
  yield* start
  if (progress.done === 0) onProgress?.({ ...progress, guarded })
  if (format === 'json') yield encoder.encode(written > 0 ? '\n]\n' : ']\n')
}

async function* writeParquet(views: Views, options: ExportOptions, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const args = { columns: views.columns.fields(options.columns), asked: views.range(options) }
  const groups: Bytes[] = []
  let written = 0
  let { blobs: start } = await views.session.front('parquetMagic', {}, { signal })
  const how = { columns: args.columns, options: await planParquet(views, options, signal) }
  for await (const { value: rows, blobs, progress } of writePieces(views, options, 'parquetGroup', how, signal)) {
    if (rows > 0) groups.push(blobs[1])
    written += rows
    options.onProgress?.({ ...progress, dropped: progress.done - written })
    yield* [...start, blobs[0]]
    start = []
  }
  yield* [...start, ...(await views.session.front('parquetFooter', args, { blobs: groups, signal })).blobs]
}

async function* writeArrow(views: Views, options: ExportOptions, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const columns = views.columns.fields(options.columns)
  const ends = await views.session.front('arrowEnds', { columns, asked: views.range(options) }, { signal })
  let start = [ends.blobs[0]]
  let written = 0
  for await (const { value: rows, blobs, progress } of writePieces(
    views,
    options,
    'arrowBatch',
    { columns, int96Units: ends.value },
    signal,
  )) {
    written += rows
    options.onProgress?.({ ...progress, dropped: progress.done - written })
    yield* [...start, blobs[0]]
    start = []
  }
  yield* [...start, ends.blobs[1]]
}

export function exportRows(views: Views, options: ExportOptions = {}): ReadableStream<Uint8Array> {
  const write = options.format === 'parquet' ? writeParquet : options.format === 'arrow' ? writeArrow : writeText
  return streamOf(views.session.signal(options), (signal) => write(views, options, signal))
}
