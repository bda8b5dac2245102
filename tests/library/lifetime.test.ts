import assert from 'node:assert/strict'
import { appendFile, readFile, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as delay } from 'node:timers/promises'
import { type CallOptions, diagnose, open, type Table } from 'parquet-floorplan'
import { writeLarge } from '../support/duckdb.ts'
import { fixture, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { runScript } from '../support/process.ts'
import { opened, textOf } from '../support/tables.ts'

const ABORTED = { name: 'AbortError' }
const opening = (path: string) => `import { open } from 'parquet-floorplan'\nconst path = ${JSON.stringify(path)}`

test('a script exits by itself, whether or not it closes its table', async () => {
  const work = `const table = await open(path); console.log(await table.count({ filter: 'id < 7' }))`
  for (const ending of ['table.close()', '', 'await table.export().getReader().read()']) {
    assert.equal(await runScript(`${opening(fixture(TRIPS))}\n${work}\n${ending}`), '7\n')
  }
})

test('opening and closing 500 files leaves memory flat', async (t) => {
  const script = `${opening(await writeLarge(t, 20_000))}
    async function residentAfter(count) {
      for (let i = 0; i < count; i++) {
        const table = await open(path)
        await table.rows({ offset: 19_990 })
        await table.count({ filter: "hash LIKE '%00%'" })
        table.close()
      }
      gc()
      return process.memoryUsage.rss()
    }
    const before = await residentAfter(150)
    console.log((await residentAfter(500)) - before)`
  // Each table reads most of a megabyte, so keeping even a fifth of that would show.
  const growth = Number(await runScript(script, ['--expose-gc']))
  assert.ok(growth < 64e6, `grew by ${growth} bytes`)
})

test('a call that is cancelled beforehand does nothing', async (t) => {
  const signal = AbortSignal.abort()
  await assert.rejects(open(fixture(TRIPS), { signal }), ABORTED)
  await assert.rejects(diagnose(fixture(TRIPS), { signal }), ABORTED)
  const table = await opened(t, fixture(TRIPS))
  await assert.rejects(table.rows({ signal }), ABORTED)
  await assert.rejects(textOf(table.export({ signal })), ABORTED)
})

test('every long call stops when cancelled, and the table stays usable', async (t) => {
  const file = await readFile(await writeLarge(t, 2_000_000))
  const calls: Record<string, (table: Table, options: CallOptions) => Promise<unknown>> = {
    count: (table, options) => table.count({ search: 'abc', ...options }),
    sort: (table, options) => table.rows({ sort: [{ column: 'hash' }], limit: 1, ...options }),
    profile: (table, options) => table.profile('hash', options),
    export: (table, options) => textOf(table.export(options)),
    repair: (table, options) => textOf(table.repair(options)),
    check: (table, options) => table.check(options),
  }
  for (const [name, call] of Object.entries(calls)) {
    const { url, requests } = await host(t, (exchange) => sendRange(exchange, file))
    const [table, cancel] = [await opened(t, url), new AbortController()]
    await assert.rejects(call(table, { signal: cancel.signal, onProgress: () => cancel.abort() }), ABORTED, name)
    assert.deepEqual(await table.rows({ offset: 1_999_999, columns: ['id'] }), [['1999999']])
    assert.equal(await table.count({ filter: 'id < 5' }), 5)
    // Requests that were already on their way arrive during the first wait.
    await delay(200)
    const asked = requests.length
    await delay(200)
    assert.ok(requests.length === asked, `${name} went on reading`)
  }
})

test('a page of rows does not wait for a scan', async (t) => {
  const table = await opened(t, await writeLarge(t, 2_000_000))
  let paging: Promise<unknown> | undefined
  let paged = false
  const onProgress = () => (paging ??= table.rows({ offset: 1_500_000, limit: 100 }).then(() => (paged = true)))
  await table.count({ search: 'abc', onProgress: () => void onProgress() })
  assert.ok(paged)
})

test('closing a table ends its calls', async (t) => {
  const table = await open(await writeLarge(t, 400_000))
  const counting = table.count({ search: 'abc' })
  table.close()
  await assert.rejects(counting, /closed/)
  await assert.rejects(table.rows(), /closed/)
})

test('searches that are cancelled one after another do not pile up in the workers', async (t) => {
  const script = `${opening(await writeLarge(t, 2_000_000))}
    const table = await open(path)
    await table.count({ search: 'abc' })
    const before = process.resourceUsage().maxRSS
    for (let i = 0; i < 200; i++) await table.count({ search: 'a' + i, signal: AbortSignal.timeout(3) }).catch(() => {})
    await table.count({ filter: 'scattered < 5' })
    console.log((process.resourceUsage().maxRSS - before) * 1024)`
  const growth = Number(await runScript(script))
  assert.ok(growth < 100e6, `grew by ${growth} bytes`)
})

test('a worker that has run out of memory is replaced, and its memory given back', async (t) => {
  // A hole before the footer makes a file of 3 GB that takes no room on the disk.
  const file = await readFile(await writeLarge(t, 10))
  const footer = file.subarray(-8 - file.readUInt32LE(file.length - 8))
  const path = join(await temporaryFolder(t), 'hollow.parquet')
  await writeFile(path, file.subarray(0, -footer.length))
  await truncate(path, 3e9)
  await appendFile(path, footer)

  const script = `${opening(path)}
    const table = await open(path)
    await table.bytes({ start: 0, end: 200e6 })
    gc()
    const before = process.memoryUsage.rss()
    console.log(await table.bytes({ start: 0, end: 3e9 }).catch(({ code }) => code))
    console.log((await table.rows()).length, await table.count({ filter: 'id < 5' }))
    // The core held those bytes twice. This waits for ever if its worker is not ended.
    while (process.memoryUsage.rss() > before - 300e6) await new Promise((resolve) => setTimeout(resolve, 20))`
  assert.equal(await runScript(script, ['--expose-gc'], { timeout: 120_000 }), 'too-large\n10 5\n')
})
