import type { ReplyOf } from '../engine/operation.ts'
import { Urgency } from '../engine/pool.ts'
import { createSpool } from '../sources/spool.ts'
import type { Cell } from '../types/query.ts'
import type { Table } from '../types/table.ts'
import { check } from './check.ts'
import { exportRows } from './export.ts'
import { inspection } from './inspection.ts'
import { type OpenSpool, withInternals } from './internals.ts'
import { profile } from './profile.ts'
import { cell, window } from './reading.ts'
import { repair } from './repair.ts'
import { requireText, writeResult } from './select.ts'
import type { Session } from './session.ts'
import { spanOf, Views } from './views.ts'

/** What opening says of a table. */
export type Description = NonNullable<ReplyOf<'open'>['table']>

export interface Opened {
  session: Session
  description: Description
  /** The source's. */
  name: string
  /** Frees what was spooled for it. */
  release: () => void
}

export function createTable({ session, description, name, release }: Opened, openSpool: OpenSpool): Table {
  const { rowCount, columns, findings, files } = description
  const views = new Views(session, rowCount, columns)
  const size = [...new Map(files.map(({ input, size }) => [input, size])).values()].reduce((sum, size) => sum + size, 0)

  const table: Table = {
    ...description,
    get bytesRead() {
      return session.bytesRead
    },
    ...inspection(views, files.length > 0),

    rows: async (query) => (await window(views, { ...query, preview: undefined })).rows as Cell[][],
    window: (query) => window(views, query),
    cell: (row, column, options) => cell(views, row, column, options),
    count: async (match = {}) => views.matches(match)?.count(session.signal(match), match.onProgress) ?? rowCount,
    explain: async (match) => views.scan(match).summary(size, session.signal(match), match.onProgress),
    profile: (column, match) => profile(views, column, match),
    async select(sql, options = {}) {
      const spool = await createSpool()
      try {
        const counts = await writeResult(session, sql, options, spool)
        return Object.assign(await openSpool(spool, { signal: options.signal }), counts)
      } catch (error) {
        await spool.remove()
        throw error
      }
    },
    export: (options) => exportRows(views, options),
    repair: (options) => repair(views, findings, options),
    check: (options) => check(session, findings, Urgency.background, options),

    versions: async ({ signal } = {}) => (await session.front('versions', {}, { signal })).value,
    storedFiles: async ({ signal } = {}) => (await session.front('storedFiles', {}, { signal })).value,
    validate: async (filter) => (await session.front('validate', { filter })).value,
    validateSelect: async (sql) => (await session.front('validateSelect', { sql: requireText(sql) })).value,
    functions: async () => (await session.front('functions', {})).value,
    condition: async ({ column, is, value }) =>
      (await session.front('condition', { column: views.columns.field(column), is, value })).value,
    async sql({ from = name, ...query } = {}) {
      const [offset, end] = spanOf(query)
      const columns = views.columns.fields(query.columns)
      const limit = end < Infinity ? end - offset : undefined
      const { prune: _, ...conditions } = views.conditions(query)
      const args = { ...conditions, from, offset, limit, columns, sort: views.sortKeys(query) }
      return (await session.front('sql', args)).value
    },

    close() {
      session.close()
      release()
    },
  }
  return withInternals({ views, openSpool }, table)
}
