import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { ChunkInfo, SchemaNode } from 'parquet-floorplan'
import { ALL_FILES, fixtureJson, keysOf } from '../support/fixtures.ts'
import { openFixture } from '../support/tables.ts'
import { assertLike } from './inspect-checks.ts'

interface PyarrowMetadata {
  writer: string
  footerSize: number
  groupRows: number[]
  leaves: Partial<SchemaNode>[]
  chunks: Partial<ChunkInfo>[]
}

for (const name of ALL_FILES.filter((name) => !keysOf(name))) {
  test(`the metadata of ${name} equals pyarrow's`, async (t) => {
    const pyarrow = fixtureJson<PyarrowMetadata>(name.replace(/parquet$/, 'pyarrow.json'))
    const { writer, footer, schema, rowGroups } = await (await openFixture(t, name)).metadata()
    assert.equal(writer, pyarrow.writer)
    assert.equal(footer && footer.end - footer.start, pyarrow.footerSize)
    assert.deepEqual(
      rowGroups.map(({ rows }) => rows[1] - rows[0]),
      pyarrow.groupRows,
    )
    const leaves = schema.filter(({ leaf }) => leaf !== undefined)
    const chunks = rowGroups.flatMap((group) => group.chunks)
    assert.deepEqual([leaves.length, chunks.length], [pyarrow.leaves.length, pyarrow.chunks.length])
    pyarrow.leaves.forEach((facts, i) => assertLike(leaves[i], facts))
    pyarrow.chunks.forEach((facts, i) => assertLike(chunks[i], facts))
  })
}

test('a dictionary that filled up is noticed', async (t) => {
  const fellBack = async (name: string) => {
    const chunks = await (await openFixture(t, name)).chunks({ rowGroups: [0, 1] })
    return ['code', 'city'].map((column) => chunks.find(({ path }) => path === column)?.dictionaryFallback)
  }
  assert.deepEqual(await fellBack('trips/brotli-fallback.parquet'), [true, false])
  assert.deepEqual(await fellBack('trips/snappy.parquet'), [false, false])
})
