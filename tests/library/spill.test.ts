import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { fstatSync } from 'node:fs'
import { test, type TestContext } from 'node:test'
import { readBytes } from '../../web/lib/sources/read.ts'
import { readStored } from '../../web/lib/sources/stored.ts'
import { Spill, type Ticket } from '../../web/lib/table/spill.ts'

const BLOCK = 3_000_001
const { signal } = new AbortController()

async function contentOf(ticket: Ticket): Promise<Buffer> {
  const bytes = Buffer.alloc(ticket.size)
  await readStored([{ stored: ticket.locate(), target: () => bytes }], signal)
  return bytes
}

async function filled(t: TestContext, count: number, isEncrypted = false) {
  const spill = new Spill({ isEncrypted })
  t.after(() => spill.remove())
  const blocks = Array.from({ length: count }, () => new Uint8Array(randomBytes(BLOCK)))
  return { spill, blocks, tickets: await Promise.all(blocks.map((block) => spill.append(block))) }
}

function placeOf(ticket: Ticket) {
  const stored = ticket.locate()
  assert.ok(!(stored instanceof Uint8Array) && stored.input.origin.kind === 'path', 'it is still in memory')
  return { ...stored, descriptor: stored.input.origin.descriptor! }
}

test('a small spill stays in memory', async (t) => {
  const { blocks, tickets } = await filled(t, 3)
  assert.deepEqual(tickets[1].slice(5, 50).locate(), blocks[1].slice(5, 50))
})

for (const isEncrypted of [false, true]) {
  test(`a large ${isEncrypted ? 'encrypted' : 'plain'} spill gives back any part of any block`, async (t) => {
    const { blocks, tickets } = await filled(t, 14, isEncrypted)
    for (const [i, ticket] of tickets.entries()) {
      assert.ok((await contentOf(ticket)).equals(blocks[i]))
      assert.ok((await contentOf(ticket.slice(7, 1000).slice(i, 90))).equals(blocks[i].subarray(7 + i, 97)))
    }
    const { input, start, end } = placeOf(tickets[1])
    assert.equal(Buffer.from(await readBytes(input, start, end, signal)).equals(blocks[1]), !isEncrypted)
  })
}

test("a spill's file is private and has no name, and removing the spill closes it", async (t) => {
  const { spill, tickets } = await filled(t, 14)
  const { descriptor } = placeOf(tickets[0])
  const { mode, nlink } = fstatSync(descriptor)
  assert.deepEqual([mode & 0o777, nlink], [0o600, 0])

  await spill.remove()
  assert.throws(() => fstatSync(descriptor), { code: 'EBADF' })
  for (const ticket of tickets) assert.throws(() => ticket.locate(), { code: 'io' })
  await assert.rejects(spill.append(new Uint8Array(1)), { code: 'io' })
})

test('a spill that cannot be written says where and why', async (t) => {
  const before = process.env.TMPDIR
  t.after(() => (before === undefined ? delete process.env.TMPDIR : (process.env.TMPDIR = before)))
  process.env.TMPDIR = '/no/such/folder'
  await assert.rejects(filled(t, 14), { code: 'io', message: /temporary file in \/no\/such\/folder: no such file/ })
})
