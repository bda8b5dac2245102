import type { ArgsOf, Exact, Operation } from '../engine/operation.ts'
import type { SpanRun } from '../engine/streamed.ts'
import type { Advice, ByteSpan, ChunkInfo, Layout } from '../types/inspect.ts'
import type { CallOptions } from '../types/query.ts'
import type { Table } from '../types/table.ts'
import { depict } from './depict.ts'
import type { Views } from './views.ts'

type Inspection = Pick<
  Table,
  | 'metadata'
  | 'overview'
  | 'chunks'
  | 'leafTotals'
  | 'bounds'
  | 'lookups'
  | 'columnSizes'
  | 'depict'
  | 'layout'
  | 'pages'
  | 'page'
  | 'locate'
  | 'bytes'
  | 'annotate'
  | 'footerTree'
  | 'footerJson'
  | 'schemaText'
  | 'advice'
>

/** In the order of the core's blobs. */
const LAYOUT_ARRAYS: (keyof Layout)[] = [
  'start',
  'end',
  'kind',
  'rowGroup',
  'leaf',
  'encoding',
  'uncompressedSize',
  'values',
  'nulls',
]

function spansOf(runs: SpanRun[]): ByteSpan[] {
  const all: ByteSpan[] = []
  let name = ''
  for (const { spans, start: first, ...place } of runs) {
    let start = first
    for (const [size, kind, repeated, rest, value] of spans) {
      name = name.slice(0, repeated) + rest
      all.push({ start, end: (start += size), kind, name, ...(value !== undefined && { value }), ...place })
    }
  }
  return all
}

export function inspection(views: Views, hasFiles: boolean): Inspection {
  const { session, columns } = views
  function call<Name extends Operation>(operation: Name, options: (ArgsOf<Name> & CallOptions) | undefined) {
    const { signal, onProgress, ...args }: CallOptions = { ...options }
    return session.front(operation, args as Exact<Name, ArgsOf<Name>>, { signal, onProgress })
  }
  const ask = async <Name extends Operation>(...given: Parameters<typeof call<Name>>) => (await call(...given)).value
  const blobs = async <Name extends Operation>(...given: Parameters<typeof call<Name>>) => (await call(...given)).blobs

  return {
    async metadata(options) {
      const overview = await ask('overview', options)
      const rowGroups = overview.rowGroups.map((group) => ({ ...group, chunks: [] as ChunkInfo[] }))
      for (const chunk of await ask('chunks', options)) rowGroups[chunk.rowGroup].chunks.push(chunk)
      return { ...overview, rowCount: rowGroups.reduce((sum, { rows }) => sum + rows[1] - rows[0], 0), rowGroups }
    },
    async layout(options) {
      const arrays = (await blobs('layout', options)).map(({ buffer }) => new Float64Array(buffer))
      return Object.fromEntries(LAYOUT_ARRAYS.map((name, i) => [name, arrays[i]])) as Record<keyof Layout, Float64Array>
    },
    overview: (options) => ask('overview', options),
    chunks: (options) => ask('chunks', options),
    leafTotals: (options) => ask('leafTotals', options),
    bounds: (options) => ask('bounds', options),
    lookups: (options) => ask('lookups', options),
    columnSizes: (options) => ask('columnSizes', options),
    depict: (rows, column, options) => depict(views, rows, column, options),
    pages: (chunk) => ask('pages', chunk),
    page: (page) => ask('page', page),
    locate: async (row, column, options) => ask('locate', { ...options, row, column: columns.position(column) }),
    bytes: async (range) => (await blobs('bytes', range))[0],
    annotate: async (range) => spansOf(await ask('annotate', range)),
    footerTree: (options) => ask('footerTree', options),
    footerJson: async (options) => (await blobs('footerJson', options))[0],
    async schemaText(format, options) {
      const schema = await ask('schemaText', { ...options, format })
      return typeof schema === 'string' ? schema : `${JSON.stringify(schema, null, 2)}\n`
    },
    async advice(options) {
      const ofTable = (await ask('tableAdvice', { signal: options?.signal })) as Advice[]
      return hasFiles ? [...ofTable, ...(await ask('advice', options))] : ofTable
    },
  }
}
