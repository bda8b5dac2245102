import type * as Library from '../../../web/lib/index.ts'
import { type BrowserSource, CSV_ROWS, csvAnswer, type Engine, PAGE, SHOWN_COLUMNS } from '../tasks.ts'

let library: typeof Library

export async function start(): Promise<void> {
  library = (await import(`${location.origin}/dist/lib/index.js`)) as typeof Library
}

export async function using<T>(source: BrowserSource, job: (table: Library.Table) => Promise<T>, salvage = false) {
  const table = await library.open(source, { salvage })
  try {
    return await job(table)
  } finally {
    table.close()
  }
}

export const jobs: Engine['jobs'] = {
  rows: (source, { at }) =>
    using(source, async (table) => {
      const columns = table.columns.slice(0, SHOWN_COLUMNS).map(({ name }) => name)
      return (await table.rows({ offset: Math.floor(table.rowCount * at), limit: PAGE, columns })).length
    }),
  profile: (source, { column }) =>
    using(source, async (table) => {
      const { min, max, mean } = await table.profile(column)
      return `${Number(min)} ${Number(max)} ${mean?.toFixed(4)}`
    }),
  filter: (source, { filter: { sql: filter } }) =>
    using(
      source,
      async (table) => `${await table.count({ filter })} ${(await table.rows({ filter, limit: PAGE })).length}`,
    ),
  sort: (source, { column }) =>
    using(source, async (table) => {
      const rows = await table.rows({ sort: [{ column, descending: true }], limit: PAGE })
      return `${Number(rows[0][table.columns.findIndex(({ name }) => name === column)])} ${rows.length}`
    }),
  csv: (source) =>
    using(source, async (table) => {
      const csv = await new Response(table.export({ format: 'csv', limit: CSV_ROWS })).arrayBuffer()
      return csvAnswer(csv.byteLength)
    }),
}
