import type {
  Advice,
  ByteSpan,
  CellPlace,
  ChunkInfo,
  GroupBounds,
  LeafTotals,
  Overview,
  PageDetail,
  PageInfo,
  SchemaNode,
  TreeNode,
} from '../types/inspect.ts'
import type { PreviewCell } from '../types/query.ts'

/** Spans in the core's short form, where a name starts with `repeated` characters of the one before it. */
export interface SpanRun extends Pick<ByteSpan, 'start' | 'within' | 'rowGroup' | 'leaf' | 'page'> {
  spans: [size: number, kind: ByteSpan['kind'], repeated: number, rest: string, value?: string][]
}

/** The replies that the core writes as JSON while it works, and so has no records for. */
export interface Streamed {
  rows: PreviewCell[][]
  overview: Overview
  chunks: ChunkInfo[]
  leafTotals: LeafTotals[]
  bounds: GroupBounds[]
  pages: PageInfo[]
  page: PageDetail
  locate: CellPlace[]
  annotate: SpanRun[]
  footerTree: TreeNode[]
  schemaText: string | SchemaNode[]
  advice: Advice[]
}
