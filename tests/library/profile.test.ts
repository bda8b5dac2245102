import assert from 'node:assert/strict'
import { test } from 'node:test'
import { duckdb, writeLarge, writtenByDuckdb } from '../support/duckdb.ts'
import { fixture, TRIPS } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'

function assertNear(found: (number | null)[], wanted: unknown[], tolerance: number): void {
  assert.equal(found.length, wanted.length)
  for (const [i, number] of found.entries())
    assert.ok(Math.abs(number! - Number(wanted[i])) <= tolerance, `${number} for ${String(wanted[i])}`)
}

test("a profile's sum, deviation, quartiles and lengths are DuckDB's", async (t) => {
  const [trips, nested] = [await openFixture(t, TRIPS), await openFixture(t, 'nested/pyarrow.parquet')]
  for (const column of ['fare', 'miles', 'riders']) {
    const { sum, stddev, quartiles, exact } = await trips.profile(column, { filter: 'id > 6 AND isfinite(miles)' })
    const figures = ['sum(x)', 'stddev(x)', ...[0.25, 0.5, 0.75].map((part) => `quantile_cont(x, ${part})`)]
    const rows = `SELECT ${column}::DOUBLE AS x FROM '${fixture(TRIPS)}' WHERE id > 6 AND isfinite(miles)`
    assertNear([sum, stddev, ...quartiles!], (await duckdb(`SELECT ${figures.join()} FROM (${rows})`))[0], 1e-8)
    assert.ok(exact.quartiles)
  }
  for (const [table, file, column] of [
    [trips, TRIPS, 'city'],
    [nested, 'nested/pyarrow.parquet', 'numbers'],
  ] as const) {
    const { min, max, mean } = (await table.profile(column)).lengths!
    const sql = `SELECT min(n), max(n), avg(n) FROM (SELECT length(${column}) AS n FROM '${fixture(file)}')`
    assertNear([min, max, mean], (await duckdb(sql))[0], 1e-12)
  }
})

test('the quartiles of very many distinct numbers are near, and are called estimates', async (t) => {
  const count = 400_000
  const table = await opened(t, await writeLarge(t, count))
  for (const column of ['id', 'scattered']) {
    const { quartiles, exact } = await table.profile(column)
    assertNear(
      quartiles!,
      [0.25, 0.5, 0.75].map((part) => part * count),
      count / 50,
    )
    assert.equal(exact.quartiles, false)
  }
})

test('the bins of time are whole hours, days, months or years', async (t) => {
  const spans = [
    { step: '1 MINUTE', rows: 40 * 60, bins: 40, second: '2023-12-31 01:00:00' },
    { step: '1 HOUR', rows: 91 * 24, bins: 91, second: '2024-01-01 00:00:00' },
    { step: '1 DAY', rows: 367, bins: 13, second: '2024-01-01 00:00:00' },
    { step: '1 MONTH', rows: 361, bins: 31, second: '2024-01-31 00:00:00' },
  ]
  for (const { step, rows, bins, second } of spans) {
    const select = `SELECT TIMESTAMP '2023-12-31' + i::INT * INTERVAL ${step} AS moment FROM range(${rows}) t(i)`
    const { histogram } = await (await opened(t, new Blob([await writtenByDuckdb(t, select)]))).profile('moment')
    assert.deepEqual([histogram.length, histogram[1].min], [bins, second], step)
  }
})
