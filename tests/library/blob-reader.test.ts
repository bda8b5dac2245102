import assert from 'node:assert/strict'
import { test } from 'node:test'
import { BlobReader } from '../../web/lib/sources/blob-reader.ts'

const content = Uint8Array.from({ length: 1_500_000 }, (_, at) => at % 251)

/** A Blob whose stream comes in uneven chunks, and cannot read into a given buffer. */
class PlainStreamBlob extends Blob {
  override stream() {
    const ends = [0, 7, 700_000, content.length]
    return new ReadableStream({
      start(controller) {
        for (let i = 1; i < ends.length; i++) controller.enqueue(content.slice(ends[i - 1], ends[i]))
        controller.close()
      },
    })
  }
}

for (const Kind of [Blob, PlainStreamBlob]) {
  test(`a ${Kind.name} is copied out in pieces that are not its chunks, and no further than its end`, async () => {
    const reader = new BlobReader(new Kind([content]))
    let start = 0
    for (const size of [3, 0, 600_000, 899_990]) {
      const piece = new Uint8Array(size)
      assert.equal(await reader.copy(size, () => piece), true)
      assert.deepEqual(piece, content.subarray(start, (start += size)))
    }
    assert.equal(await reader.copy(8, () => new Uint8Array(8)), false)
  })
}
