import { POOL_SIZE } from '../engine/pool.ts'
import { Recent } from '../engine/tasks.ts'
import type { Range } from '../types/findings.ts'
import type { CallOptions, Match, Query } from '../types/query.ts'
import type { Column } from '../types/table.ts'
import { badQuery, ColumnIndex } from './columns.ts'
import { type Conditions, Matches, type Unit } from './matches.ts'
import type { Session } from './session.ts'
import { Sorted, type SortKey } from './sorted.ts'

/** Rows of the table, as the core takes them: a range, or a list of numbers in any order. */
export type Rows = { range: Range; list?: undefined } | { list: number[]; range?: undefined }

export const rowArguments = ({ range, list }: Rows) => ({
  rows: range,
  blobs: list ? [new Uint8Array(Float64Array.from(list).buffer)] : [],
})

export const countOf = ({ range, list }: Rows): number => (list ? list.length : range[1] - range[0])

/** The positions in a view that a query asks for. */
export function spanOf(query: Query): Range {
  const [offset, limit] = [query.offset ?? 0, query.limit ?? Infinity]
  for (const [name, value] of Object.entries({ offset, limit })) {
    const isCount = Number.isSafeInteger(value) || value === Infinity
    if (!isCount || value < 0) throw badQuery(`Expected a whole number, zero or more, for ${name}, found ${value}.`)
  }
  return [offset, offset + limit]
}

/** Which rows a query selects, and in what order. It remembers the last few filters and sorts, so that paging is free. */
export class Views {
  readonly columns: ColumnIndex
  readonly session: Session
  readonly rowCount: number
  readonly #matches = new Recent<Matches>(4)
  readonly #sorted = new Recent<Sorted>(2)

  constructor(session: Session, rowCount: number, columns: Column[]) {
    this.session = session
    this.rowCount = rowCount
    this.columns = new ColumnIndex(columns)
  }

  conditions({ filter, search, columns, searchColumns = columns, prune = true }: Match): Conditions {
    return {
      filter: filter ?? '',
      search: search ?? '',
      searchColumns: search ? this.columns.fields(searchColumns) : [],
      prune,
    }
  }

  sortKeys({ sort }: Query): SortKey[] {
    if (sort && !Array.isArray(sort)) throw badQuery('Expected a list of { column, descending } for sort.')
    return (sort ?? []).map(({ column, descending = false }) => ({ field: this.columns.field(column), descending }))
  }

  /** Always a scan, even of no conditions. */
  scan(match: Match): Matches {
    const conditions = this.conditions(match)
    return this.#matches.get(this.#key(conditions), () => new Matches(this.session, conditions))
  }

  matches(match: Match): Matches | undefined {
    return match.filter || match.search ? this.scan(match) : undefined
  }

  /** The matching rows, cut up for the pool to scan `columns` of. */
  async units(
    match: Match,
    columns: number[],
    signal: AbortSignal,
    onProgress?: CallOptions['onProgress'],
  ): Promise<{ units: Unit[]; total: number }> {
    const matches = this.matches(match)
    if (matches) {
      const units = await matches.all(signal, onProgress)
      return { units: units.filter((unit) => unit.matches > 0), total: await matches.count(signal) }
    }
    const { value } = await this.session.front('planScan', { columns, workers: POOL_SIZE }, { signal })
    return { units: value.map((rows) => ({ rows, bitmap: new Uint8Array() })), total: this.rowCount }
  }

  /** The rows of a query that has no filter, search or sort. */
  range(query: Query): Range | undefined {
    if (query.sort?.length || this.matches(query)) return undefined
    return spanOf(query).map((row) => Math.min(row, this.rowCount)) as Range
  }

  async rows(query: Query, span: Range, signal: AbortSignal, onProgress?: CallOptions['onProgress']): Promise<Rows> {
    const order = query.sort?.length ? this.sorted(query) : this.matches(query)
    if (order) return { list: await order.slice(span, signal, onProgress) }
    return { range: [Math.min(span[0], this.rowCount), Math.min(span[1], this.rowCount)] }
  }

  sorted(query: Query): Sorted {
    const sort = this.sortKeys(query)
    const { filter, search, searchColumns = query.columns, prune } = query
    const match = { filter, search, searchColumns: searchColumns?.slice(), prune }
    const columns = sort.map(({ field }) => field.column)
    const hasLongKeys = columns.some((column) => !this.columns.isShort(column))
    const make = () => new Sorted(this.session, sort, hasLongKeys, (signal) => this.units(match, columns, signal))
    return this.#sorted.get(this.#key([sort, this.conditions(match)]), make)
  }

  /** What was found by trusting statistics is forgotten once they are found wrong. */
  #key(query: object): string {
    return JSON.stringify([query, this.session.distrusted.length])
  }
}
