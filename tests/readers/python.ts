import { join } from 'node:path'
import { succeed } from '../support/process.ts'

/** Runs a script of this folder with pyarrow, pandas, Polars, DuckDB and fastparquet, and gives what it printed. */
export const python = (script: string, ...args: string[]) =>
  succeed(process.env.WRITERS_PYTHON ?? 'python', [join(import.meta.dirname, script), ...args])
