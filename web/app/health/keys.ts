import type { Keys, NeededKey } from 'parquet-floorplan'
import { formatHex } from '../ui/format.ts'

export const SPELLINGS = ['hex', 'base64', 'text'] as const
export type Spelling = (typeof SPELLINGS)[number]

const AES_KEY_BYTES = [16, 24, 32]

function bytesOf(typed: string, spelling: Spelling): number[] | undefined {
  if (spelling === 'text') return [...new TextEncoder().encode(typed)]
  const compact = typed.replace(/\s/g, '')
  if (spelling === 'hex')
    return /^([\da-f]{2})+$/i.test(compact) ? compact.match(/../g)?.map((pair) => parseInt(pair, 16)) : undefined
  try {
    return Array.from(atob(compact), (character) => character.charCodeAt(0))
  } catch {
    return undefined
  }
}

/** A key in hex, or why what was typed is not one. */
export function parseKey(typed: string, spelling: Spelling): { hex: string } | { mistake: string } {
  const bytes = bytesOf(typed, spelling)
  if (!bytes) return { mistake: `This is not ${spelling}.` }
  if (!AES_KEY_BYTES.includes(bytes.length))
    return { mistake: `An AES key has 16, 24 or 32 bytes. As ${spelling}, this has ${bytes.length}.` }
  return { hex: bytes.map((byte) => formatHex(byte, 2)).join('') }
}

/** A footer key joins those given before, since each of a folder's files may have its own. */
export function withKey(keys: Keys, { role, column = '' }: NeededKey, value: string): Keys {
  if (role === 'footer' && keys.footer) return { ...keys, otherFooters: [...(keys.otherFooters ?? []), value] }
  return role === 'column' ? { ...keys, columns: { ...keys.columns, [column]: value } } : { ...keys, [role]: value }
}
