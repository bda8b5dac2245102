import type { CallOptions, PreviewCell, Query, Table } from 'parquet-floorplan'

const PREVIEW_BYTES = 256
const PAGES_KEPT = 6

export interface Page {
  /** Positions in the table. */
  rowNumbers: number[]
  /** The columns fetched so far, each from top to bottom. */
  cells: Map<number, PreviewCell[]>
}

/** The pages of one query that were seen last, or are about to be. */
export class Pages {
  readonly #kept = new Map<number, Page>()
  readonly #table: Table
  readonly #query: Query

  constructor(table: Table, query: Query) {
    this.#table = table
    this.#query = query
  }

  peek(offset: number): Page | undefined {
    return this.#kept.get(offset)
  }

  /** Reads without keeping. */
  async read(part: { offset: number; columns: number[]; limit?: number }, call: CallOptions): Promise<Page> {
    const { rows, rowNumbers } = await this.#table.window({ ...this.#query, ...part, ...call, preview: PREVIEW_BYTES })
    return { rowNumbers, cells: new Map(part.columns.map((column, i) => [column, rows.map((row) => row[i] ?? null)])) }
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
