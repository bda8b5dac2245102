import assert from 'node:assert/strict'
import { readdirSync, statSync } from 'node:fs'
import { link, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { diagnose, open } from 'parquet-floorplan'
import { cutTrips } from '../support/damage.ts'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { expected, fixture, fixtureBytes, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { succeed } from '../support/process.ts'
import { namesOf, opened } from '../support/tables.ts'

const HIVE = 'hive/trips'
const hive = expected('hive')
const hivePaths = readdirSync(fixture(HIVE), { recursive: true, encoding: 'utf8' })
  .filter((path) => statSync(fixture(`${HIVE}/${path}`)).isFile())
  .reverse()
const hiveBytes = (path: string) => fixtureBytes(`${HIVE}/${path}`)

test('a Hive folder is one table, as a path, as picked files and as URLs', async (t) => {
  const picked = hivePaths.map((path) =>
    Object.assign(new File([hiveBytes(path)], 'unused'), { webkitRelativePath: `_picked=1/${path}` }),
  )
  const named = hivePaths.map((path) => new File([hiveBytes(path)], path))
  const { url } = await host(t, (exchange) =>
    sendRange(exchange, hiveBytes(hivePaths[Number(exchange.request.url?.slice(1))])),
  )
  const files = hivePaths.map((path, i) => ({ path, url: new URL(`/${i}`, url), size: hiveBytes(path).length }))

  for (const source of [fixture(HIVE), `${fixture(HIVE)}/`, picked, named, { name: 'trips', files }]) {
    const table = await opened(t, source)
    assert.deepEqual(namesOf(table), hive.columns)
    assert.deepEqual(await table.rows(), hive.rows)
  }
})

test('a filter on a partition skips files, and compares numbers as numbers', async (t) => {
  const table = await opened(t, fixture(HIVE))
  assert.deepEqual(await table.rows({ filter: 'month > 9' }), hive.rows.slice(60))
  const { matches, rowGroups, skipped } = await table.explain({ filter: "depot = 'São Paulo'" })
  assert.deepEqual([matches, rowGroups], [20, { read: 1, total: 4 }])
  assert.deepEqual(new Set(skipped.map(({ by }) => by)), new Set(['partition']))
})

test('one damaged part does not hide the rest, and is never dropped silently', async (t) => {
  const whole = fixtureBytes(TRIPS)
  const folder = await temporaryFolder(t, { 'a.parquet': whole, 'b.parquet': cutTrips(), 'c.parquet': whole })
  await assert.rejects(async () => (await opened(t, folder)).rows(), { code: 'truncated', message: /b\.parquet/ })

  const table = await opened(t, folder, { salvage: true })
  assert.deepEqual(await table.rows({ offset: table.rowCount - 1000 }), expected('trips').rows)
  const { verdict, findings } = await diagnose(folder)
  assert.equal(verdict, 'damaged')
  assert.equal(findings.find(({ cause }) => cause === 'truncated')?.file, 'b.parquet')
})

for (const marker of [
  'table/_delta_log/00000000000000000000.json',
  '.hoodie/hoodie.properties',
  'snapshot/snapshot-1',
  'table/metadata/v1.metadata.json',
]) {
  test(`a folder with ${marker} is not shown as the union of its files`, async (t) => {
    const folder = await temporaryFolder(t, { [marker]: '{}', 'data/a.parquet': fixtureBytes(TRIPS) })
    await assert.rejects(open(folder), { code: 'table-format' })
  })
}

test('links to files are followed, and broken hidden entries do no harm', async (t) => {
  const folder = await temporaryFolder(t, { '_temporary/0/part.parquet': 'half written' })
  await symlink(fixture(TRIPS), join(folder, 'linked.parquet'))
  await symlink('nowhere', join(folder, '.lock'))
  assert.equal((await opened(t, folder)).rowCount, 1000)
})

test('a folder without data says so', async (t) => {
  for (const source of [await temporaryFolder(t), await temporaryFolder(t, { _SUCCESS: '' }), []]) {
    await assert.rejects(open(source), { code: 'empty' })
  }
})

test('5,000 files open with progress, on few descriptors', async (t) => {
  const folder = await temporaryFolder(t, { 'part-0.parquet': fixtureBytes('int96/pyarrow.parquet') })
  for (let i = 1; i < 5000; i++) await link(join(folder, 'part-0.parquet'), join(folder, `part-${i}.parquet`))
  const script = `
    import { open } from 'parquet-floorplan'
    let reports = 0
    const table = await open(process.argv[1], { onProgress: () => reports++ })
    console.log(table.rowCount, table.files.at(-1).path, reports > 0, await table.count({ filter: 'nanos IS NOT NULL' }))`
  const command = 'ulimit -n 128 && exec node --input-type=module --eval "$0" "$1"'
  assert.equal(await succeed('bash', ['-c', command, script, folder]), '30000 part-4999.parquet true 5000\n')
})

test('the files that differ are those that are not like most', async (t) => {
  const part = async (name: string, value: string) => new File([await writtenByDuckdb(t, `SELECT ${value} AS x`)], name)
  const usual = await Promise.all(['a', 'c', 'd'].map((name) => part(name, '0.5::DOUBLE')))
  const { files, findings } = await opened(t, [...usual, await part('b', '1::BIGINT')])
  assert.deepEqual(
    files.map(({ differences }) => differences),
    [[], ['x is int64'], [], []],
  )
  assert.equal(findings[0].file, 'b')
  assert.match(findings[0].message, /double in 3 files; it is int64 in b/)
})

test('a nested time that a finer unit cannot reach makes its column text', async (t) => {
  const part = async (name: string, time: string) =>
    new File([await writtenByDuckdb(t, `SELECT {'at': ${time}} AS event`)], name)
  const parts = [await part('a', "TIMESTAMP '9999-12-31'"), await part('b', "TIMESTAMP_NS '2024-02-15'")]
  assert.deepEqual(await (await opened(t, parts)).rows(), [
    ['{"at":"9999-12-31 00:00:00"}'],
    ['{"at":"2024-02-15 00:00:00"}'],
  ])
})

test('partitions compare as numbers however a writer spells those', async (t) => {
  const bytes = await writtenByDuckdb(t, 'SELECT 1 AS x')
  for (const ascending of [
    ['1e-05', '0.30000000000000004', '2.5', '10.0'],
    ['9', '10', '18446744073709551615'],
    ['10e3', '2e1', 'ab'],
  ]) {
    const files = ascending.map((value) => new File([bytes], `k=${value}/part`))
    const rows = await (await opened(t, files)).rows({ columns: ['k'], sort: [{ column: 'k' }] })
    assert.deepEqual(rows.flat(), ascending)
  }
})
