type Chunk = Uint8Array<ArrayBuffer>

const CHUNK_BYTES = 512 * 1024
const MOST_SPARE = 8

/** Fresh memory costs more than the copy into it, so chunks pass through the same few buffers. */
const spare: ArrayBuffer[] = []

/** Chromium collects a stream that only its own pending read refers to, and that read then never ends. */
const waiting = new Set<BlobReader>()

interface ChunkReader {
  read(room: Chunk): Promise<ReadableStreamReadResult<Chunk>>
  cancel(): Promise<void>
}

/** Before version 26.4, Safari cannot read into a given buffer. */
function readerOf(stream: ReadableStream<Chunk>): ChunkReader {
  try {
    return stream.getReader({ mode: 'byob' })
  } catch {
    return stream.getReader()
  }
}

/** Copies a Blob out piece after piece, and leaves no garbage of its size behind. */
export class BlobReader {
  readonly #reader: ChunkReader
  #unread: Chunk = new Uint8Array(spare.pop() ?? new ArrayBuffer(CHUNK_BYTES), 0, 0)

  constructor(blob: Blob) {
    this.#reader = readerOf(blob.stream())
  }

  /** Copies the next `size` bytes, and tells whether there were so many. */
  async copy(size: number, target: () => Uint8Array): Promise<boolean> {
    for (let at = 0; at < size;) {
      if (this.#unread.length === 0 && !(await this.#refill())) return false
      const piece = this.#unread.subarray(0, size - at)
      target().set(piece, at)
      this.#unread = this.#unread.subarray(piece.length)
      at += piece.length
    }
    return true
  }

  /** Frees the browser's pipe at once, which would else wait for the garbage collector. */
  release(): void {
    this.#reader.cancel().catch(() => {})
    if (spare.length < MOST_SPARE) spare.push(this.#unread.buffer)
  }

  async #refill(): Promise<boolean> {
    waiting.add(this)
    const result = await this.#reader.read(new Uint8Array(this.#unread.buffer)).catch(() => null)
    waiting.delete(this)
    if (!result || result.done) return false
    this.#unread = result.value
    return true
  }
}
