import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { compare } from 'parquet-floorplan'
import { duckdb } from '../support/duckdb.ts'
import { temporaryFolder } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'

const SEEDS = 30

/** Each makes a few distinct values of a small number, in a narrow type and in a wider one. */
const TYPES: [narrow: string, wide: string][] = [
  ['n::TINYINT', 'n::BIGINT'],
  ["[0::FLOAT, 0.5, 'NaN', 'inf'][n + 1]::FLOAT", "['-0.0'::DOUBLE, 0.5, 'NaN', 'inf'][n + 1]"],
  ["['', 'a', 'a ', 'é'][n + 1]", "['', 'a', 'a ', 'é'][n + 1]"],
  ['(n / 4)::DECIMAL(4, 2)', '(n / 4)::DECIMAL(30, 5)'],
  ['epoch_ms(n)::TIMESTAMP_MS', 'epoch_ms(n)::TIMESTAMP_NS'],
  ['[[], [NULL], [1], [1, 1]][n + 1]::INT[]', '[[], [NULL], [1], [1, 1]][n + 1]::BIGINT[]'],
  ["{'a': nullif(n, 1)::INT, 'b': [n > 1]}", "{'a': nullif(n, 1)::BIGINT, 'b': [n > 1]}"],
  ['n > 1', 'n > 1'],
]

const count = async (select: string) => Number((await duckdb(`SELECT count(*) FROM (${select})`))[0][0])

async function draw(...salts: (string | number)[]): Promise<number> {
  return Number((await duckdb(`SELECT hash('${salts.join()}') % 1000003`))[0][0])
}

/** About one row in twelve is missing from either side, and one cell in ten is drawn anew. */
async function writeSide(path: string, seed: number, side: 0 | 1, types: typeof TYPES): Promise<void> {
  const cell = (spellings: string[], c: number) => {
    const number = `nullif(hash(id, ${seed}, ${c}, if(hash(${c}, id, ${seed}) % 10 = 0, ${side}, 0)) % 5, 4)::INT`
    return `${spellings[side].replace(/\bn\b/g, number)} AS c${c}`
  }
  const codec = ['snappy', 'zstd', 'uncompressed'][(await draw(seed, side, 'codec')) % 3]
  await duckdb(`COPY (
    SELECT ${types.map(cell).join()} ${seed % 2 === 0 ? ', id' : ''} FROM range(${(await draw(seed, 'rows')) % 6000}) t(id)
    WHERE hash(id, ${seed}, ${side}, 'kept') % 12 > 0 ORDER BY hash(id, ${side})
  ) TO '${path}' (ROW_GROUP_SIZE 2048, COMPRESSION ${codec})`)
}

test('compare gives the answer that DuckDB gives', async (t) => {
  const folder = await temporaryFolder(t)
  for (let seed = 0; seed < SEEDS; seed++) {
    const picks = await Promise.all(Array.from({ length: 1 + (seed % 4) }, (_, c) => draw(seed, c)))
    const types = picks.map((pick) => TYPES[pick % TYPES.length])
    const [a, b] = ['a', 'b'].map((name) => join(folder, `${seed}${name}.parquet`))
    await writeSide(a, seed, 0, types)
    await writeSide(b, seed, 1, types)
    const [before, after] = [await opened(t, a), await opened(t, b)]

    const plain = await compare(before, after)
    t.after(() => plain.close())
    const added = await count(`FROM '${b}' EXCEPT ALL FROM '${a}'`)
    const removed = await count(`FROM '${a}' EXCEPT ALL FROM '${b}'`)
    assert.deepEqual(plain.rows, { same: before.rowCount - removed, changed: 0, added, removed }, `seed ${seed}`)
    assert.equal(plain.changes.rowCount, added + removed)
    if (seed % 2 === 1) continue

    const keyed = await compare(before, after, { key: ['id'] })
    t.after(() => keyed.close())
    const pairs = `FROM '${a}' a JOIN '${b}' b USING (id)`
    const differs = types.map((_, c) => `a.c${c} IS DISTINCT FROM b.c${c}`)
    const changed = await duckdb(`SELECT id::VARCHAR ${pairs} WHERE ${differs.join(' OR ')} ORDER BY a.id`)
    const query = { columns: ['id'], filter: "_change = 'after'", sort: [{ column: 'id' }] }
    assert.deepEqual(await keyed.changes.rows(query), changed, `seed ${seed}`)
    const paired = await count(pairs)
    assert.deepEqual(keyed.rows, {
      same: paired - changed.length,
      changed: changed.length,
      added: after.rowCount - paired,
      removed: before.rowCount - paired,
    })
    for (const [c, condition] of differs.entries()) {
      const { changedCells } = keyed.columns.find(({ name }) => name === `c${c}`)!
      assert.equal(changedCells, await count(`${pairs} WHERE ${condition}`), `seed ${seed}, column ${c}`)
    }
  }
})
