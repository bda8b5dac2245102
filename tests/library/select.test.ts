import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { FloorplanError, type Progress, type SelectOptions, type Table } from 'parquet-floorplan'
import { FLIPPED, flippedTrips } from '../support/damage.ts'
import { writeLarge } from '../support/duckdb.ts'
import { ALL_FILES, expected, fixture, ROOT, TRIPS } from '../support/fixtures.ts'
import { namesOf, opened, openFixture, textOf } from '../support/tables.ts'

const { columns, rows } = expected('trips')
const [CITY, RIDERS] = ['city', 'riders'].map((name) => columns.indexOf(name))

async function selected(t: TestContext, table: Table, sql: string, options?: SelectOptions) {
  const result = await table.select(sql, options)
  t.after(() => result.close())
  return result
}

const rowsOf = async (t: TestContext, table: Table, sql: string) => (await selected(t, table, sql)).rows()

for (const name of ALL_FILES) {
  test(`SELECT * gives ${name} back, and groups and sorts by each of its columns`, async (t) => {
    const table = await openFixture(t, name)
    const all = await selected(t, table, 'SELECT *')
    const typesOf = ({ columns }: Table) => columns.map(({ name, type }) => [name, type])
    assert.deepEqual(typesOf(all), typesOf(table))
    assert.deepEqual(await all.rows(), await table.rows())
    if (name.startsWith('trips/') && name !== TRIPS) return
    for (const [column, { references }] of table.columns.entries()) {
      const [reference] = references
      const sorted = await table.rows({ columns: [column], sort: [{ column, descending: true }] })
      assert.deepEqual(await rowsOf(t, table, `SELECT ${reference} ORDER BY 1 DESC`), sorted, reference)
      const { distinct } = await table.profile(column)
      const groups = await rowsOf(t, table, `SELECT count(k) FROM (SELECT ${reference} AS k FROM data GROUP BY 1)`)
      assert.deepEqual(groups, [[String(distinct)]], reference)
    }
  })
}

test('a result reads like a table, and outlasts the one that it came from', async (t) => {
  const table = await openFixture(t, TRIPS)
  const result = await selected(t, table, 'SELECT CITY, count(*) AS trips, max(riders) FROM data GROUP BY 1 ORDER BY 1')
  table.close()
  const inBerlin = rows.filter((row) => row[CITY] === 'Berlin')
  const most = Math.max(...inBerlin.map((row) => Number(row[RIDERS])))
  assert.deepEqual(namesOf(result), ['city', 'trips', 'max(riders)'])
  assert.equal(result.rowCount, new Set(rows.map((row) => row[CITY])).size)
  assert.equal(
    await textOf(result.export({ filter: "city = 'Berlin'" })),
    `city,trips,max(riders)\nBerlin,${inBerlin.length},${most}\n`,
  )
  assert.deepEqual(await rowsOf(t, result, 'SELECT sum(trips)'), [[String(rows.length)]])
})

test('a query reads only the columns and row groups that it needs, through subqueries too', async (t) => {
  const path = await writeLarge(t, 200_000)
  const bytesFor = async (sql: string, options?: SelectOptions) =>
    (await selected(t, await opened(t, path), sql, options)).bytesScanned
  const [everything, one] = [await bytesFor('SELECT *'), await bytesFor('SELECT sum(id) FROM (SELECT * FROM data)')]
  assert.ok(one > 0 && one < everything / 5, `${one} of ${everything}`)
  assert.equal(await bytesFor('SELECT count(*)'), 0)
  const narrow = 'SELECT * FROM (SELECT id AS n, * FROM data) WHERE n < 10 * 10 AND length(hash) > n'
  assert.ok((await bytesFor(narrow)) < everything / 5)
  assert.equal(await bytesFor(narrow, { prune: false }), everything)
  assert.ok((await bytesFor('SELECT * LIMIT 3')) < everything / 5)
})

test('partition columns are grouped and pruned like any other', async (t) => {
  const table = await opened(t, fixture('hive/trips'))
  const hive = expected('hive')
  const inFebruary = hive.rows.filter((row) => row[hive.columns.indexOf('month')] === '2').length
  assert.deepEqual(await rowsOf(t, table, 'SELECT month + 1, count(*) WHERE month < 5 GROUP BY month'), [
    ['3', String(inFebruary)],
  ])
})

test('a mistake is placed and explained', async (t) => {
  const table = await openFixture(t, TRIPS)
  const mistakes: [string, string, RegExp][] = [
    ['SELECT ridres FROM data', 'ridres', /Did you mean riders\?/],
    ['SELECT medain(tip)', 'medain', /Did you mean median\?/],
    ['SELECT lower(riders)', 'riders', /CAST\(… AS VARCHAR\)/],
    ['SELECT 1 WHERE city > riders', 'riders', /CAST\(… AS \w+\)/],
    ['SELECT max(code::INT) FROM data', 'code::INT', /'T-1074e' does not convert to INTEGER/],
    ['SELECT city, tip, count(*) GROUP BY city', 'tip', /must be in GROUP BY/],
    ['SELECT serial * serial', 'serial * serial', /overflows/],
    ["SELECT '😀', * FROM data LEFT JOIN data b ON true", 'LEFT', /A join .* DuckDB can run it/],
    ['SELECT rank() OVER (ORDER BY id)', 'rank() OVER', /A window .* DuckDB can run it/],
    ["SELECT regexp_matches(city, '(')", "'('", /not a regular expression/],
    [`SELECT regexp_matches('${'a'.repeat(60)}!' || id, '^(a|aa)+$')`, 'regexp_matches', /too costly/],
  ]
  for (const [sql, place, words] of mistakes) {
    const error: unknown = await table.select(sql).catch((thrown: unknown) => thrown)
    assert.ok(error instanceof FloorplanError && error.code === 'bad-query' && error.position, sql)
    assert.match(error.message, words)
    assert.ok(sql.slice(...error.position).startsWith(place), `${sql} at ${error.position.join()}`)
  }
  await assert.rejects(table.validateSelect('SELECT FROM'), { code: 'bad-query', position: [7, 11] })
})

test('damage fails a query, and under salvage its rows are left out and counted', async (t) => {
  const damaged = new Blob([flippedTrips()])
  const sql = `SELECT count(*) WHERE ${FLIPPED.column} IS NULL OR length(${FLIPPED.column}) >= 0`
  await assert.rejects((await opened(t, damaged)).select(sql), { code: 'page-checksum' })
  const table = await opened(t, damaged, { salvage: true })
  const lost = FLIPPED.rows[1] - FLIPPED.rows[0]
  const result = await selected(t, table, sql)
  assert.deepEqual([await result.rows(), result.dropped], [[[String(rows.length - lost)]], lost])
  assert.equal((await selected(t, table, 'SELECT sum(id)')).dropped, 0)
  assert.equal(await table.count({ filter: `coalesce(${FLIPPED.column}, '') != '?'` }), rows.length - lost)
})

test('groups and sorts that outgrow memory go through the spill, and a query can be followed and stopped', async (t) => {
  const count = 700_000
  const table = await opened(t, await writeLarge(t, count))
  const progress: Progress[] = []
  const groups = await selected(
    t,
    table,
    'SELECT count(*), sum(n), max(kinds) FROM (SELECT id // 2, count(*) AS n, count(DISTINCT id % 4) AS kinds FROM data GROUP BY 1)',
    { onProgress: (state) => progress.push(state) },
  )
  assert.deepEqual(await groups.rows(), [[String(count / 2), String(count), '2']])
  assert.equal(progress.at(-1)?.done, progress.at(-1)?.total)

  const sorted = await selected(
    t,
    table,
    "SELECT id, 'some words to make each row longer' AS filler ORDER BY id % 7 DESC OFFSET 5",
  )
  const ids = (await sorted.rows({ columns: ['id'] })).map(([id]) => Number(id))
  const inOrder = Array.from({ length: count }, (_, id) => id).sort((a, b) => (b % 7) - (a % 7))
  assert.deepEqual(ids, inOrder.slice(5))

  const controller = new AbortController()
  const stopped = table.select('SELECT DISTINCT id', {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  })
  await assert.rejects(stopped, { name: 'AbortError' })
})

test('the manual lists every function', async (t) => {
  const manual = await readFile(join(ROOT, 'docs/sql.md'), 'utf8')
  for (const { name, parameters } of await (await openFixture(t, TRIPS)).functions())
    assert.ok(manual.includes(`\`${name}(${parameters})\``), name)
})
