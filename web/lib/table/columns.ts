import { FloorplanError } from '../error.ts'
import type { ColumnRef } from '../types/query.ts'
import type { Column } from '../types/table.ts'

export const badQuery = (message: string): FloorplanError => new FloorplanError({ code: 'bad-query', message })

/** Turns the names that callers give into the positions that the core takes. */
export class ColumnIndex {
  readonly #columns: Column[]
  #byName: Map<string, number> | undefined

  constructor(columns: Column[]) {
    this.#columns = columns
  }

  position(column: ColumnRef): number {
    if (typeof column === 'number' && column in this.#columns) return column
    // From the last, so that a repeated name means its first column.
    this.#byName ??= new Map(this.#columns.map(({ name }, position) => [name, position] as const).reverse())
    const position = typeof column === 'string' ? this.#byName.get(column) : undefined
    if (position === undefined) throw badQuery(`There is no column ${JSON.stringify(column)}.`)
    return position
  }

  /** Whether its values take a few bytes each, at most. */
  isShort(position: number): boolean {
    return ['boolean', 'number', 'temporal'].includes(this.#columns[position].kind)
  }

  positions(columns: ColumnRef[] | undefined): number[] {
    if (!columns) return this.#columns.map((_, position) => position)
    if (!Array.isArray(columns)) throw badQuery('Expected a list of names or positions for columns.')
    return columns.map((column) => this.position(column))
  }
}
