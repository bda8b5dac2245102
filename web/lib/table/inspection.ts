import type { Table } from '../types/table.ts'
import type { Views } from './views.ts'

type Inspection = Pick<
  Table,
  | 'metadata'
  | 'overview'
  | 'chunks'
  | 'leafTotals'
  | 'bounds'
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

export function inspection(views: Views): Inspection {
  return { views } as never
}
