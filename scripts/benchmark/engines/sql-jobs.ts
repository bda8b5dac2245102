// The jobs in DuckDB's SQL.
import { CSV_ROWS, csvAnswer, type Jobs, PAGE, SHOWN_COLUMNS } from '../tasks.ts'

export type Rows = Record<string, number>[]

interface Database<Source> {
  /** The names under which SQL can read the source's files. */
  register: (source: Source) => Promise<string[]>
  query: (sql: string) => Promise<Rows>
  csvPath: string
  sizeOf: (path: string) => Promise<number>
}

export function sqlJobs<Source>({ register, query, csvPath, sizeOf }: Database<Source>): Jobs<Source> {
  const list = (names: string[]) => `[${names.map((name) => `'${name.replaceAll("'", "''")}'`).join()}]`
  const from = async (source: Source) => `FROM read_parquet(${list(await register(source))})`
  const count = async (from: string) => Number((await query(`SELECT count(*) n ${from}`))[0].n)
  const page = (select: string) => query(`${select} LIMIT ${PAGE}`)
  return {
    async rows(source, { at, file }) {
      const names = await register(source)
      const columns = file === 'wide' ? Array.from({ length: SHOWN_COLUMNS }, (_, i) => `feature_${i}`).join() : '*'
      const all = `FROM read_parquet(${list(names)})`
      const offset = at && Math.floor((await count(all)) * at)
      if (!offset || names.length > 1) return (await page(`SELECT ${columns} ${all} OFFSET ${offset}`)).length
      const numbered = `FROM read_parquet(${list(names)}, file_row_number = true)`
      return (await page(`SELECT ${columns} ${numbered} WHERE file_row_number >= ${offset}`)).length
    },
    async profile(source, { column: c }) {
      const [{ min, max, mean }] = await query(
        `SELECT min(${c}) AS min, max(${c}) AS max, avg(${c}) AS mean ${await from(source)}`,
      )
      return `${min} ${max} ${mean.toFixed(4)}`
    },
    async filter(source, { filter }) {
      const matching = `${await from(source)} WHERE ${filter.sql}`
      return `${await count(matching)} ${(await page(`SELECT * ${matching}`)).length}`
    },
    async sort(source, { column }) {
      const rows = await page(`SELECT * ${await from(source)} ORDER BY ${column} DESC`)
      return `${rows[0][column]} ${rows.length}`
    },
    async csv(source) {
      await query(`COPY (SELECT * ${await from(source)} LIMIT ${CSV_ROWS}) TO '${csvPath}' (HEADER)`)
      return csvAnswer(await sizeOf(csvPath))
    },
  }
}
