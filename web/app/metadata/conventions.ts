import type { SchemaNode } from 'parquet-floorplan'

type Json = Record<string, unknown>

/** What a known key says of the columns: a row for each, with its cells by their headings. */
export type ColumnNotes = Record<string, string>[]

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null
const entriesOf = (value: unknown) => Object.entries(isObject(value) ? value : {})

function spell(value: unknown): string {
  if (Array.isArray(value) && !value.some(isObject)) return value.join(', ')
  return typeof value === 'string' ? value : value === undefined || value === null ? '' : JSON.stringify(value)
}

/** A line for each entry. */
const spellEntries = (value: unknown) =>
  entriesOf(value)
    .map(([key, inner]) => `${key}: ${spell(inner)}`)
    .join('\n')

function parse(text: string): Json {
  try {
    const json: unknown = JSON.parse(text)
    return isObject(json) ? json : {}
  } catch {
    return {}
  }
}

function pandasNotes(text: string): ColumnNotes {
  const { columns, index_columns: indexes } = parse(text)
  return (Array.isArray(columns) ? columns.filter(isObject) : []).map((column) => ({
    Column:
      spell(column.field_name) + (Array.isArray(indexes) && indexes.includes(column.field_name) ? ' (index)' : ''),
    'pandas type': spell(column.pandas_type),
    'NumPy type': spell(column.numpy_type),
    Metadata: spellEntries(column.metadata),
  }))
}

const geoNotes = (text: string): ColumnNotes =>
  entriesOf(parse(text).columns).flatMap(([name, column]) =>
    isObject(column)
      ? {
          Column: name,
          Encoding: spell(column.encoding),
          'Geometry types': spell(column.geometry_types),
          'Bounding box': spell(column.bbox),
        }
      : [],
  )

/** The core has read these schemas. A field inside a column is listed only if it has something of its own to say. */
const schemaNotes = (heading: string, type: 'arrowType' | 'sparkType') => (_: string, schema: SchemaNode[]) =>
  schema
    .filter((node) => node[type] && (node.depth === 0 || node.metadata))
    .map(({ path, repetition, metadata: { comment = '', ...metadata } = {}, ...node }) => ({
      Column: path,
      [heading]: node[type] ?? '',
      Nullable: String(repetition === 'optional'),
      Comment: comment,
      Metadata: spellEntries(metadata),
    }))

const CONVENTIONS = new Map<string, (text: string, schema: SchemaNode[]) => ColumnNotes>([
  ['ARROW:schema', schemaNotes('Arrow type', 'arrowType')],
  ['org.apache.spark.sql.parquet.row.metadata', schemaNotes('Spark type', 'sparkType')],
  ['pandas', pandasNotes],
  ['geo', geoNotes],
])

/** Nothing for a key that is not known, or whose value does not follow its convention. */
export function columnNotes(key: string, value: string, schema: SchemaNode[]): ColumnNotes | undefined {
  const notes = CONVENTIONS.get(key)?.(value, schema)
  return notes?.length ? notes : undefined
}
