import type { Column } from 'parquet-floorplan'
import { isMoment, type Summary, sqlOf } from './summarise/summary.ts'

export interface Starter {
  title: string
  sql: string
  /** Set where the query is one that Summarise could have written. */
  summary?: Summary
}

/** A few queries for these very columns, to run as they are or to start from. */
export function startersFor(columns: Column[]): Starter[] {
  const find = (...tests: ((column: Column) => boolean)[]) => tests.map((test) => columns.find(test)).find(Boolean)
  const isKey = ({ name }: Column) => /(^|_|[a-z](?=I))(id|Id|ID|uuid|key)$/.test(name)
  const label = find(
    (column) => column.kind === 'text' && !isKey(column),
    (column) => column.kind === 'boolean' || !!column.partition,
    (column) => /^u?int(8|16)$/.test(column.type),
  )
  const amount = find(
    (column) => /^(double|float|decimal)/.test(column.type),
    (column) => column.kind === 'number' && column !== label && !isKey(column),
  )
  const time = find(isMoment)
  const summarising = (groups: Summary['groups'], measures: Summary['measures']) => {
    const summary = { groups, measures, filter: '' }
    return { summary, sql: sqlOf(summary) }
  }

  return [
    label && { title: `Rows by ${label.name}`, ...summarising([{ column: label }], [{ of: 'rows' }]) },
    time && { title: `Rows a day by ${time.name}`, ...summarising([{ column: time, unit: 'day' }], [{ of: 'rows' }]) },
    amount && {
      title: `Mean and median ${amount.name}${label ? ` by ${label.name}` : ''}`,
      ...summarising(label ? [{ column: label }] : [], [
        { of: 'mean', column: amount },
        { of: 'median', column: amount },
      ]),
    },
    amount && {
      title: `The top ten by ${amount.name}`,
      sql: `SELECT *\nFROM data\nORDER BY ${amount.references[0]} DESC\nLIMIT 10`,
    },
    { title: 'The first rows', sql: 'SELECT *\nFROM data\nLIMIT 100' },
  ].filter((starter) => !!starter)
}
