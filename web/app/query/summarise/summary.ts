import type { Cell, Column } from 'parquet-floorplan'
import { allOf } from '../../data/actions.ts'

export const UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute'] as const

export interface Group {
  column: Column
  /** Of a date or timestamp. */
  unit?: (typeof UNITS)[number]
  /** Of a number: the width of its bins. */
  width?: number
}

const isNumber = (column: Column) => column.kind === 'number'
const isOrdered = (column: Column) => ['number', 'temporal', 'text'].includes(column.kind)
export const isMoment = (column: Column) => /^(date|timestamp)/.test(column.type)

export const MEASURES = {
  rows: { call: 'count(*', suits: () => false },
  sum: { call: 'sum(', suits: isNumber },
  mean: { call: 'avg(', suits: isNumber },
  median: { call: 'median(', suits: (column: Column) => isNumber(column) || isMoment(column) },
  min: { call: 'min(', suits: isOrdered },
  max: { call: 'max(', suits: isOrdered },
  stddev: { call: 'stddev(', suits: isNumber },
  count: { call: 'count(', suits: () => true },
  distinct: { call: 'count(DISTINCT ', suits: () => true },
}

export interface Measure {
  of: keyof typeof MEASURES
  column?: Column
}

export interface Summary {
  groups: Group[]
  measures: Measure[]
  filter: string
}

const alias = (name: string) => (/^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`)

function keyOf({ column, unit, width }: Group): string {
  const [name = ''] = column.references
  if (unit === 'day') return `${name}::DATE`
  if (unit) return `date_trunc('${unit}', ${name})${unit === 'hour' || unit === 'minute' ? '' : '::DATE'}`
  if (!width) return name
  const start = `floor(${name} / ${width}) * ${width}`
  // A multiple of a fraction would otherwise end in stray digits.
  const places = String(width).split('.')[1]?.length
  return places ? `round(${start}, ${places})` : start
}

function itemOfGroup(group: Group): string {
  const suffix = group.unit ?? (group.width && 'from')
  return suffix ? `${keyOf(group)} AS ${alias(`${group.column.name}_${suffix}`)}` : keyOf(group)
}

const itemOfMeasure = ({ of, column }: Measure) =>
  `${MEASURES[of].call}${column?.references[0] ?? ''}) AS ${alias(column ? `${of}_${column.name}` : of)}`

export function sqlOf({ groups, measures, filter }: Summary): string {
  const items = [...groups.map(itemOfGroup), ...measures.map(itemOfMeasure)]
  const keys = groups.map((_, i) => i + 1).join(', ')
  // Labels have no order of their own, so the largest come first.
  const isRanked = measures.length > 0 && groups.every(({ column }) => column.kind === 'text')
  const condition = allOf([filter])
  return [
    `SELECT ${items.join(', ').length > 80 ? items.join(',\n       ') : items.join(', ')}`,
    'FROM data',
    condition && `WHERE ${condition}`,
    keys && `GROUP BY ${keys}`,
    keys && `ORDER BY ${isRanked ? `${groups.length + 1} DESC, ${keys}` : keys}`,
  ]
    .filter(Boolean)
    .join('\n')
}

/** The filter for the rows of one group. `spell` writes a test of a whole column, as `Table.condition` does. */
export async function filterOfGroup(
  { groups, filter }: Summary,
  keys: Cell[],
  spell: (column: Column, value: string) => Promise<string>,
): Promise<string> {
  const tests = groups.map(async (group, i) => {
    const key = keys[i]
    if (typeof key !== 'string') return `${keyOf(group)} IS NULL`
    if (group.unit) return spanOf(group, key)
    return group.width ? `${keyOf(group)} = '${key}'` : spell(group.column, key)
  })
  return allOf([filter, ...(await Promise.all(tests))])
}

/** As two comparisons, which statistics can answer. */
function spanOf({ column, unit }: Group, start: string): string {
  const [name = ''] = column.references
  return `${name} >= '${start}' AND ${name} < TIMESTAMP '${start}' + INTERVAL 1 ${unit?.toUpperCase() ?? ''}`
}
