import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { rewrite, type RewriteOptions } from 'parquet-floorplan'
import { bloomColumns } from '../support/bloom.ts'
import { duckdb } from '../support/duckdb.ts'
import { ALL_FILES, fixture, keysOf, temporaryFolder } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'
import { python } from './python.ts'

const CODECS = ['zstd', 'snappy', 'gzip', 'lz4_raw', 'none'] as const

/** Enough rows for several pages, of values at the edges of each encoding and of the statistics. */
const EDGES = `SELECT i AS id, (i * 2654435761 % 4294967296 - 2147483648)::INT AS wraps, (4294967295 - i)::UINTEGER AS high,
  (hash(i // 300) + 0)::UBIGINT AS huge, if(i % 2 = 0, -9223372036854775808, 9223372036854775807) - (i % 2 * 2 - 1) * i AS ends,
  if(i BETWEEN 15000 AND 45000, NULL, i - 30000)::INT AS gap, (i / 100 - 300)::DECIMAL(9, 2) AS small,
  (i - 30000)::DECIMAL(30, 3) AS wide, ['-0.0'::DOUBLE, 1.5, -2][1 + i % 3] AS zero, if(i = 59000, 'NaN'::FLOAT, i)::FLOAT AS nan,
  repeat('é', 200) || lpad(i::VARCHAR, 6, '0') AS long, md5(i::VARCHAR)[1:i % 20] AS code, (hash(i) % 300)::INT AS label,
  DATE '1969-12-01' + (i // 100)::INT AS day, i % 7 = 0 AS flag, range(i, i + i % 4) AS items FROM range(60000) t(i)`

test('pyarrow, DuckDB and Polars read a rewrite as they read its source, and their filters lose no row', async (t) => {
  const folder = await temporaryFolder(t)
  const edges = join(folder, 'edges.parquet')
  await duckdb(`COPY (${EDGES}) TO '${edges}'`)
  const copies: Record<string, string[]> = {}
  for (const source of [edges, ...ALL_FILES.filter((name) => !keysOf(name)).map(fixture)]) {
    const table = await opened(t, source)
    const bloom = bloomColumns(table)
    const rowGroupRows = Math.ceil(table.rowCount * 0.8) || undefined
    const variants: RewriteOptions[] = [
      ...CODECS.map((codec) => ({ codec, bloom, rowGroupRows })),
      { encodings: 'basic' },
    ]
    copies[source] = []
    for (const options of variants) {
      const path = join(folder, `${Object.keys(copies).length}-${copies[source].length}.parquet`)
      const rewritten = await rewrite(table, options)
      await writeFile(path, rewritten.stream())
      rewritten.close()
      copies[source].push(path)
    }
  }
  await python('same_rewrite.py', JSON.stringify(copies))
})
