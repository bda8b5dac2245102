// 1.28.0 is the last release with Parquet built in; later ones download it as an extension.
import { AsyncDuckDB, type AsyncDuckDBConnection, DuckDBDataProtocol, VoidLogger } from 'duckdb-wasm'
import type { BrowserSource } from '../tasks.ts'
import { type Rows, sqlJobs } from './sql-jobs.ts'

let database: AsyncDuckDB
let connection: AsyncDuckDBConnection
let registered = 0

export async function start(): Promise<void> {
  const dist = `${location.origin}/peers/duckdb-wasm/dist`
  database = new AsyncDuckDB(new VoidLogger(), new Worker(`${dist}/duckdb-browser-eh.worker.js`))
  await database.instantiate(`${dist}/duckdb-eh.wasm`)
  connection = await database.connect()
  await connection.query('SET enable_object_cache = true')
}

async function register(source: File | URL): Promise<string> {
  const name = `f${registered++}.parquet`
  if (source instanceof URL) await database.registerFileURL(name, source.href, DuckDBDataProtocol.HTTP, false)
  else await database.registerFileHandle(name, source, DuckDBDataProtocol.BROWSER_FILEREADER, true)
  return name
}

export const jobs = sqlJobs<BrowserSource>({
  register: (source) => Promise.all([source].flat().map(register)),
  query: async (sql) => (await connection.query(sql)).toArray().map((row: { toJSON(): Rows[0] }) => row.toJSON()),
  csvPath: 'out.csv',
  sizeOf: async (path) => (await database.copyFileToBuffer(path)).length,
})
