import type { Input, ReadRequest } from './input.ts'
import { readRanges } from './read.ts'

/** Some bytes of a spool. With a key, the whole spool is encrypted. */
export interface SpooledBytes {
  input: Input
  start: number
  end: number
  key?: CryptoKey
}

/** Bytes, or where to read them, as data that can be posted to a worker. */
export type Stored = Uint8Array<ArrayBuffer> | SpooledBytes

const AES_BLOCK = 16

export const sizeOf = (stored: Stored): number =>
  stored instanceof Uint8Array ? stored.length : stored.end - stored.start

/** A key for one spool. It cannot be exported, so it ends with the process. */
export const newKey = (): Promise<CryptoKey> =>
  crypto.subtle.generateKey({ name: 'AES-CTR', length: 128 }, false, ['encrypt', 'decrypt'])

/** Counter mode lets any part be decrypted alone. The counter starts at zero, since no two spools share a key. */
function cipherAt(position: number): AesCtrParams {
  const counter = new Uint8Array(AES_BLOCK)
  new DataView(counter.buffer).setBigUint64(8, BigInt(position / AES_BLOCK))
  return { name: 'AES-CTR', counter, length: 64 }
}

export async function encrypt(bytes: Uint8Array<ArrayBuffer>, key: CryptoKey): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await crypto.subtle.encrypt(cipherAt(0), key, bytes))
}

/** Fills each target with its bytes. All that are spooled are read in one round. */
export async function readStored(
  reads: { stored: Stored; target: () => Uint8Array }[],
  signal: AbortSignal,
): Promise<void> {
  const requests: ReadRequest[] = []
  const decryptions: (() => Promise<void>)[] = []
  for (const { stored, target } of reads) {
    if (stored instanceof Uint8Array) {
      target().set(stored)
    } else if (!stored.key) {
      requests.push({ ...stored, target })
    } else {
      const { key } = stored
      const start = stored.start - (stored.start % AES_BLOCK)
      const encrypted = new Uint8Array(stored.end - start)
      requests.push({ ...stored, start, target: () => encrypted })
      decryptions.push(async () => {
        const plain = await crypto.subtle.decrypt(cipherAt(start), key, encrypted)
        signal.throwIfAborted()
        target().set(new Uint8Array(plain, stored.start - start))
      })
    }
  }
  await readRanges(requests, signal)
  await Promise.all(decryptions.map((decrypt) => decrypt()))
}

/** Splits a target among the pieces that fill it, one after another. */
export function readsOf(pieces: Stored[], target: () => Uint8Array): Parameters<typeof readStored>[0] {
  let position = 0
  return pieces.map((stored) => {
    const start = position
    position += sizeOf(stored)
    return { stored, target: () => target().subarray(start, start + sizeOf(stored)) }
  })
}
