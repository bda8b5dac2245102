// DuckDB, native and on every core: not a browser peer, but the mark to aim at.
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { DuckDBInstance } from '@duckdb/node-api'
import { type Sample, timed } from '../sample.ts'
import type { Setting } from '../setting.ts'
import { CHOOSING_MS, type Task, TASKS } from '../tasks.ts'
import { type Rows, sqlJobs } from './sql-jobs.ts'

export async function sampleNative(setting: Setting, task: Task): Promise<Sample> {
  // HTTP is an extension that would have to be downloaded.
  if (task.remote) return { failed: 'none' }
  const options = { parquet_metadata_cache: 'true', autoinstall_known_extensions: 'false' }
  const database = await DuckDBInstance.create(':memory:', options)
  const connection = await database.connect()
  const jobs = sqlJobs<string[]>({
    register: (paths) => Promise.resolve(paths),
    query: async (sql) => (await connection.runAndReadAll(sql)).getRowObjects() as Rows,
    csvPath: join(setting.scratch, 'native.csv'),
    sizeOf: async (path) => (await stat(path)).size,
  })
  try {
    const paths = setting.filesOf(task.file)
    await jobs.rows!(setting.filesOf('small'), TASKS.main['first/small'])
    await delay(CHOOSING_MS)
    return await timed(() => jobs[task.job]!(paths, task))
  } finally {
    connection.closeSync()
    database.closeSync()
  }
}
