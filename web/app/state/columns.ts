import type { Column, ColumnRef, Table } from 'parquet-floorplan'

/** One of a table's columns, or a field of its structs, which a grid shows once the struct is unfolded. */
export interface GridColumn extends Omit<Column, 'references' | 'fields'> {
  /** What the library calls it. */
  ref: ColumnRef
  /** The position of the table's column that it is, or is a part of. */
  owner: number
  parent?: number
  children: number[]
}

function listColumns({ columns }: Table): GridColumn[] {
  const all = columns.map((column, owner): GridColumn => ({ ...column, ref: owner, owner, children: [] }))
  for (const [owner, { name, fields = [] }] of columns.entries()) {
    const ancestors = [owner]
    for (const { path, depth, ...field } of fields) {
      const parent = ancestors[depth - 1] ?? owner
      ancestors[depth] = all.length
      all[parent]?.children.push(all.length)
      all.push({ ...field, name: `${name}.${path}`, ref: { column: owner, path }, owner, parent, children: [] })
    }
  }
  return all
}

const listed = new WeakMap<Table, GridColumn[]>()

/** The table's own columns in their places, and then the fields. The view knows a column by its position here. */
export function gridColumnsOf(table: Table): GridColumn[] {
  const columns = listed.get(table) ?? listColumns(table)
  listed.set(table, columns)
  return columns
}

export const refOf = (table: Table, column: number): ColumnRef => gridColumnsOf(table)[column]?.ref ?? column

export const refsOf = (table: Table, columns: number[]) => columns.map((column) => refOf(table, column))
