import type { Column, ColumnRef, Query, Table } from 'parquet-floorplan'

/** The options that choose some of a table's rows and columns. */
export interface QueryFlags {
  where?: string[]
  search?: string
  columns?: string[]
  sort?: string[]
  offset?: number
  limit?: number
}

/** A column's whole name wins over the syntax, so that names may hold commas and colons. `#2` is the second column. */
export function queryOf(table: Table, { where = [], search, columns, sort, offset, limit }: QueryFlags): Query {
  const isName = (text: string) => table.columns.some(({ name }) => name === text)
  const columnOf = (text: string): ColumnRef =>
    isName(text) ? text : /^\s*#\d+\s*$/.test(text) ? Number(text.trim().slice(1)) - 1 : text.trim()
  const sortKey = (text: string) =>
    isName(text)
      ? { column: text }
      : { column: columnOf(text.replace(/:(a|de)sc$/i, '')), descending: /:desc$/i.test(text) }
  const names = (text: string) => (isName(text) ? [text] : text.split(',').map(columnOf))
  const filter = where.length > 1 ? where.map((clause) => `(${clause})`).join(' AND ') : where[0]
  return { filter, search, columns: columns?.flatMap(names), sort: sort?.map(sortKey), offset, limit }
}

export type Heading = Pick<Column, 'name'> & Partial<Pick<Column, 'type' | 'kind'>>

/** The column that a reference chooses. A struct's field is known by its name alone. */
export function headingOf({ columns }: Table, column: ColumnRef): Heading {
  const found = typeof column === 'number' ? columns[column] : columns.find(({ name }) => name === column)
  return found ?? { name: typeof column === 'object' ? column.path : String(column) }
}
