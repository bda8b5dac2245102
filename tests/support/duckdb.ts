import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { TestContext } from 'node:test'
import { DuckDBInstance, quotedString } from '@duckdb/node-api'
import { temporaryFolder } from './fixtures.ts'

const database = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })
const connection = await database.connect()

export const duckdb = async (sql: string) => (await connection.runAndReadAll(sql)).getRowsJson()

/** A Parquet file's rows in DuckDB's own spelling, for comparing two files by another reader. */
export async function duckdbRows(path: string, where = 'true'): Promise<unknown[][]> {
  return duckdb(`SELECT COLUMNS(*)::VARCHAR FROM read_parquet(${quotedString(path)}) WHERE ${where}`)
}

/** The bytes of a query's result as DuckDB writes it. */
export async function writtenByDuckdb(t: TestContext, select: string, options = 'FORMAT parquet') {
  const path = join(await temporaryFolder(t), 'written.parquet')
  await duckdb(`COPY (${select}) TO ${quotedString(path)} (${options})`)
  return readFile(path)
}

/** A file too large to commit, of `rows` rows in which `scattered` is a permutation of `id`. */
export async function writeLarge(t: TestContext, rows: number): Promise<string> {
  const path = join(await temporaryFolder(t), 'large.parquet')
  const select = `SELECT i AS id, i * 7919 % ${rows} AS scattered, md5(i::VARCHAR) AS hash FROM range(${rows}) t(i)`
  await duckdb(`COPY (${select}) TO ${quotedString(path)} (ROW_GROUP_SIZE 20000)`)
  return path
}
