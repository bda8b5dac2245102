import type { ArgsOf, ReplyOf } from '../engine/operation.ts'
import type { ParquetOptions, Query } from '../types/query.ts'
import { badQuery } from './columns.ts'
import type { Views } from './views.ts'

type Request = ArgsOf<'planParquet'>

const CODECS = new Map<string, Request['codec']>([
  ['zstd', 'ZSTD'],
  ['snappy', 'SNAPPY'],
  ['gzip', 'GZIP'],
  ['lz4_raw', 'LZ4_RAW'],
  ['none', 'UNCOMPRESSED'],
])
const TRIES_DELTAS = new Map([
  ['all', true],
  ['basic', false],
])

function lookUp<T>(option: string, choices: Map<string, T>, given: string | undefined): T | undefined {
  if (given === undefined || choices.has(given)) return choices.get(given!)
  throw badQuery(`Expected one of ${[...choices.keys()].join(', ')} for ${option}, found ${given}.`)
}

/** Has the core check what is asked for, and fill in the rest from the table. */
export async function planParquet(
  views: Views,
  options: ParquetOptions & Query,
  signal: AbortSignal,
): Promise<ReplyOf<'planParquet'>> {
  const request = {
    columns: views.columns.fields(options.columns),
    codec: lookUp('codec', CODECS, options.codec),
    level: options.level,
    triesDeltas: lookUp('encodings', TRIES_DELTAS, options.encodings),
    rowGroupRows: options.rowGroupRows,
    bloom: views.columns.fields(options.bloom ?? []),
    sort: views.sortKeys(options),
  }
  return (await views.session.front('planParquet', request, { signal })).value
}
