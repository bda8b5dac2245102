import assert from 'node:assert/strict'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { duckdb, writtenByDuckdb } from '../support/duckdb.ts'
import { temporaryFolder } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'

test('a sorted export that spills has each row once, in a stable order', async (t) => {
  const select = `SELECT i AS id, NULLIF(i * 7919 % 1013, 7) AS rank, repeat(md5(i::VARCHAR), 4) AS text, [i, -i] AS pair
    FROM range(400000) t(i)`
  const folder = await temporaryFolder(t, {
    source: await writtenByDuckdb(t, select, 'FORMAT parquet, ROW_GROUP_SIZE 50000'),
  })
  const [source, sorted] = [join(folder, 'source'), join(folder, 'sorted')]
  const query = { filter: 'id % 10 > 0', sort: [{ column: 'rank', descending: true }], offset: 5 }
  await writeFile(sorted, (await opened(t, source)).export({ format: 'parquet', ...query }))

  const wanted = `FROM read_parquet('${source}') WHERE id % 10 > 0 ORDER BY rank DESC NULLS LAST, id OFFSET 5`
  const compared = `SELECT count(*)::INT, count(*) FILTER (a IS DISTINCT FROM b)::INT
    FROM (${wanted}) a POSITIONAL JOIN read_parquet('${sorted}') b`
  assert.deepEqual(await duckdb(compared), [[359_995, 0]])
})
