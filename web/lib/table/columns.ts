import type { ArgsOf } from '../engine/operation.ts'
import { FloorplanError } from '../error.ts'
import type { ColumnRef } from '../types/query.ts'
import type { Column } from '../types/table.ts'

export const badQuery = (message: string): FloorplanError => new FloorplanError({ code: 'bad-query', message })

/** A column, or a field of its structs, as the core takes it. */
export type FieldName = ArgsOf<'cell'>['column']

/** Turns the names that callers give into the positions that the core takes. */
export class ColumnIndex {
  readonly #columns: Column[]
  #byName: Map<string, number> | undefined

  constructor(columns: Column[]) {
    this.#columns = columns
  }

  #find(column: ColumnRef): number | undefined {
    if (typeof column === 'object') return undefined
    if (typeof column === 'number') return column in this.#columns ? column : undefined
    // From the last, so that a repeated name means its first column.
    this.#byName ??= new Map(this.#columns.map(({ name }, position) => [name, position] as const).reverse())
    return this.#byName.get(column)
  }

  position(column: ColumnRef): number {
    const position = this.#find(column)
    if (position === undefined) throw badQuery(`There is no column ${JSON.stringify(column)}.`)
    return position
  }

  /** A column's whole name wins over `struct.field`, since a name may have dots. */
  field(ref: ColumnRef): FieldName {
    if (ref instanceof Object) return { column: this.position(ref.column), path: ref.path }
    if (typeof ref === 'string' && this.#find(ref) === undefined) {
      for (let dot = ref.lastIndexOf('.'); dot > 0; dot = ref.lastIndexOf('.', dot - 1)) {
        const column = this.#find(ref.slice(0, dot))
        if (column !== undefined) return { column, path: ref.slice(dot + 1) }
      }
    }
    return { column: this.position(ref) }
  }

  /** All columns by default. */
  fields(refs: ColumnRef[] | undefined): FieldName[] {
    if (!refs) return this.#columns.map((_, column) => ({ column }))
    if (!Array.isArray(refs)) throw badQuery('Expected a list of names or positions for columns.')
    return refs.map((ref) => this.field(ref))
  }

  /** Whether its values take a few bytes each, at most. */
  isShort(position: number): boolean {
    return ['boolean', 'number', 'temporal'].includes(this.#columns[position].kind)
  }
}
