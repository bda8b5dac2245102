import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import type { Version } from 'parquet-floorplan'
import { lake, versionsOf } from '../support/lakes.ts'
import { FLOORPLAN, floorplan, run } from '../support/process.ts'
import { CREDENTIALS, environmentFor, filesOf, startS3 } from '../support/s3.ts'

const delta = lake('delta-trips')

test('--at takes a version or a time', async () => {
  const { versions } = JSON.parse((await floorplan('info', delta, '--json')).stdout) as { versions: Version[] }
  for (const { version, rows } of versionsOf('delta-trips').slice(0, 2)) {
    const { time } = versions.find((listed) => listed.version === version)!
    for (const at of [version, time!])
      assert.equal((await floorplan('count', delta, '--at', at)).stdout, `${rows.length}\n`)
  }
  for (const at of ['999', 'yesterday', '']) assert.equal((await floorplan('count', delta, '--at', at)).status, 2, at)
})

test('info prints the history, and marks the version that is open', async () => {
  const { status, stdout } = await floorplan('info', delta, '--at', '1')
  assert.equal(status, 0)
  assert.match(stdout, /^A Delta table, at version 1$.*^ +0 +20\d\d-\S+ +WRITE +\+\d.*^\* +1 /ms)
  assert.match((await floorplan('info', lake('iceberg-deletes'))).stdout, /^An Iceberg table, at version \d+$/m)
})

test('a table in a bucket gives the rows and the verdict that it gives on disk', async (t) => {
  const env = environmentFor(await startS3(t, filesOf(lake(''), 'lake/')), CREDENTIALS)
  const first = readdirSync(lake('iceberg-deletes/metadata'))
    .filter((name) => name.includes('.metadata.json'))
    .sort()[0]
  const runs = [
    ['export', 'delta-trips'],
    ['export', 'delta-trips', '--at', '0'],
    ['check', 'delta-trips'],
    ['export', 'delta-vectors'],
    ['export', 'delta-evolved'],
    ['export', 'iceberg-deletes'],
    ['export', `iceberg-deletes/metadata/${first}`],
  ]
  for (const [command, name, ...flags] of runs) {
    const fromDisk = await floorplan(command, lake(name), ...flags)
    assert.equal(fromDisk.status, 0)
    assert.deepEqual(await run(FLOORPLAN, [command, `s3://lake/${name}`, ...flags], { env }), fromDisk)
  }
})
