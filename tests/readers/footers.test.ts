import assert from 'node:assert/strict'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { diagnose, FloorplanError, open } from 'parquet-floorplan'
import { fixtureBytes, temporaryFolder } from '../support/fixtures.ts'
import { bytesOf } from '../support/tables.ts'
import { python } from './python.ts'

const FILE = process.env.FILE ?? 'hive/trips/month=2/depot=Oslo/part-2.parquet'
/** Each byte is changed once by one of these, in turn. `ROUNDS=8` tries each of them on every byte. */
const MASKS = [0x01, 0x10, 0x02, 0x80, 0x04, 0xff, 0x08, 0x40]
const ROUNDS = Number(process.env.ROUNDS ?? 1)

function changedCopies(file: Buffer): Record<string, Buffer<ArrayBuffer>> {
  const end = file.length - 8
  const copies: Record<string, Buffer<ArrayBuffer>> = {}
  for (let at = end - file.readUInt32LE(end); at < end; at++) {
    for (let round = 0; round < ROUNDS; round++) {
      const mask = MASKS[(at + round) % MASKS.length]
      copies[`${at}-${mask}`] = Buffer.from(file)
      copies[`${at}-${mask}`][at] ^= mask
    }
  }
  return copies
}

/** Nothing where Floorplan says that it can write none. */
async function repairOf(file: Blob): Promise<Buffer | undefined> {
  try {
    const table = await open(file, { salvage: true })
    return await bytesOf(table.repair()).finally(() => table.close())
  } catch (error) {
    if (!(error instanceof FloorplanError)) throw error
  }
}

const refusedIn = async (folder: string) => JSON.parse(await python('refused.py', folder)) as Record<string, string>

test('a changed footer that another reader refuses has a finding, and a repair that it reads', async (t) => {
  const copies = changedCopies(fixtureBytes(FILE))
  const refused = Object.entries(await refusedIn(await temporaryFolder(t, copies)))
  const unnoticed = []
  for (const [name, reason] of refused) {
    if ((await diagnose(new Blob([copies[name]]))).findings.length === 0) unnoticed.push(`${name}: ${reason}`)
  }
  t.diagnostic(
    `Of ${Object.keys(copies).length} copies, ${refused.length} are refused and ${unnoticed.length} unnoticed.`,
  )
  assert.ok(refused.length > 100)
  assert.ok(unnoticed.length <= refused.length / 100, unnoticed.join('\n'))

  const repairs = await temporaryFolder(t)
  let written = 0
  for (const [name, bytes] of Object.entries(copies)) {
    const repair = await repairOf(new Blob([bytes]))
    if (repair) await writeFile(join(repairs, name), repair).then(() => written++)
  }
  assert.ok(written > Object.keys(copies).length / 2)
  assert.deepEqual(await refusedIn(repairs), {})
})
