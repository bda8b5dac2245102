import type { CallOptions, PreviewCell, Query, Table } from 'parquet-floorplan'
import { textOf } from '../../common/cellText.tsx'
import { gridColumnsOf, refsOf } from '../../state/columns.ts'
import type { zoneChoice } from '../../state/view.ts'
import { fromFirstMatch, highlighter } from '../../ui/marks.tsx'
import { zoned } from '../zones.ts'

const PREVIEW_BYTES = 256
/** While there is a search, this much of a cell is looked through for the match to show. */
export const SEARCHED_BYTES = 16_384
const PAGES_KEPT = 6

export interface Page {
  /** Positions in the table. */
  rowNumbers: number[]
  /** The columns fetched so far, each from top to bottom. */
  cells: Map<number, PreviewCell[]>
}

/** Cuts a long cell down to a preview that has its first match. */
function excerpt(cell: PreviewCell, found: RegExp): PreviewCell {
  const text = textOf(cell) ?? ''
  if (text.length <= PREVIEW_BYTES) return cell
  return { preview: fromFirstMatch(text, found, PREVIEW_BYTES).slice(0, PREVIEW_BYTES) }
}

/** The pages of one query that were seen last, or are about to be. */
export class Pages {
  readonly #kept = new Map<number, Page>()
  readonly #table: Table
  readonly #query: Query
  readonly #zone: typeof zoneChoice.value

  constructor(table: Table, query: Query, zone: typeof zoneChoice.value) {
    this.#zone = zone
    this.#table = table
    this.#query = query
  }

  peek(offset: number): Page | undefined {
    return this.#kept.get(offset)
  }

  /** Reads without keeping. */
  async read(part: { offset: number; columns: number[]; limit?: number }, call: CallOptions): Promise<Page> {
    const found = highlighter(this.#query.search ?? '')
    const columns = refsOf(this.#table, part.columns)
    const preview = found ? SEARCHED_BYTES : PREVIEW_BYTES
    const { rows, rowNumbers } = await this.#table.window({ ...this.#query, ...part, ...call, columns, preview })
    const cellsOf = (column: number, i: number) => {
      const cells = rows.map((row) => row[i] ?? null).map(zoned(gridColumnsOf(this.#table)[column], this.#zone))
      return found ? cells.map((cell) => excerpt(cell, found)) : cells
    }
    return { rowNumbers, cells: new Map(part.columns.map((column, i) => [column, cellsOf(column, i)])) }
  }

  /** Fetches whichever of `columns` the page still lacks. */
  async load(offset: number, columns: number[], call: CallOptions): Promise<Page> {
    const old = this.peek(offset)
    const missing = columns.filter((column) => !old?.cells.has(column))
    if (old && missing.length === 0) return old
    const added = await this.read({ offset, columns: missing }, call)
    const page = { ...added, cells: new Map([...(this.peek(offset)?.cells ?? []), ...added.cells]) }
    this.#keep(offset, page)
    return page
  }

  #keep(offset: number, page: Page): void {
    this.#kept.delete(offset)
    this.#kept.set(offset, page)
    for (const oldest of [...this.#kept.keys()].slice(0, -PAGES_KEPT)) this.#kept.delete(oldest)
  }
}
