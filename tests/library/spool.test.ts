import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { test } from 'node:test'
import { readBytes } from '../../web/lib/sources/read.ts'
import { createSpool } from '../../web/lib/sources/spool.ts'

const CHUNK = 1 << 20
const { signal } = new AbortController()

for (const [chunks, kind] of [
  [0, 'blob'],
  [3, 'blob'],
  [12, 'path'],
] as const) {
  test(`a spool of ${chunks} MiB gives back what was written through one reused buffer`, async () => {
    const content = randomBytes(chunks * CHUNK)
    const buffer = new Uint8Array(CHUNK)
    const spool = await createSpool()
    for (let at = 0; at < content.length; at += CHUNK) {
      content.copy(buffer, 0, at)
      await spool.write(buffer)
    }
    const input = await spool.finish('spooled')
    assert.deepEqual([input.size, input.origin.kind], [content.length, kind])
    const readAll = () => readBytes(input, 0, input.size, signal)
    assert.ok(content.equals(await readAll()))

    await spool.remove()
    if (kind === 'path') await assert.rejects(readAll(), { code: 'io' })
  })
}
