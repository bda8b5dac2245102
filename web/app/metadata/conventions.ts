import type { SchemaNode } from 'parquet-floorplan'

type Json = Record<string, unknown>

/** What a known key says of the columns, as a table. */
export interface ColumnNotes {
  headings: string[]
  rows: string[][]
}

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null
const objectsOf = (value: unknown) => (Array.isArray(value) ? value.filter(isObject) : [])
const spell = (value: unknown) =>
  typeof value === 'string' ? value : value === undefined || value === null ? '' : JSON.stringify(value)

function notes(records: Json[], fields: Record<string, string>): ColumnNotes {
  return {
    headings: Object.values(fields),
    rows: records.map((record) => Object.keys(fields).map((field) => spell(record[field]))),
  }
}

const CONVENTIONS = new Map<string, (json: Json) => ColumnNotes>([
  [
    'pandas',
    (json) =>
      notes(objectsOf(json.columns), {
        field_name: 'Column',
        pandas_type: 'pandas type',
        numpy_type: 'NumPy type',
        metadata: 'Metadata',
      }),
  ],
  [
    'org.apache.spark.sql.parquet.row.metadata',
    (json) => notes(objectsOf(json.fields), { name: 'Column', type: 'Spark type', nullable: 'Nullable' }),
  ],
  [
    'geo',
    ({ columns }) =>
      notes(
        Object.entries(isObject(columns) ? columns : {}).map(([name, column]) => ({
          ...(isObject(column) && column),
          name,
        })),
        { name: 'Column', encoding: 'Encoding', geometry_types: 'Geometry types', bbox: 'Bounding box' },
      ),
  ],
])

/** Nothing for a key that is not known, or whose value does not follow its convention. */
export function columnNotes(key: string, value: string): ColumnNotes | undefined {
  const read = CONVENTIONS.get(key)
  try {
    const json: unknown = read && JSON.parse(value)
    const found = isObject(json) ? read?.(json) : undefined
    return found?.rows.length ? found : undefined
  } catch {
    return undefined
  }
}

/** Nothing where the core could not use Arrow's embedded schema. */
export function arrowNotes(schema: SchemaNode[]): ColumnNotes | undefined {
  const rows = schema.flatMap(({ name, depth, arrowType, repetition }) =>
    depth === 0 && arrowType ? [[name, arrowType, String(repetition === 'optional')]] : [],
  )
  return rows.length > 0 ? { headings: ['Field', 'Arrow type', 'Nullable'], rows } : undefined
}
