import type { Keys } from 'parquet-floorplan'
import { systemError } from '../lib/sources/failure.ts'
import { nodeFs } from '../lib/sources/platform.ts'

const isRecord = (value: unknown): value is Record<string, unknown> => value?.constructor === Object
const isKey = (value: unknown) => typeof value === 'string' && /^([\da-f]{16}){2,4}$/i.test(value)

const KEY_FIELDS = new Map<string, { accepts: (value: unknown) => boolean; expected: string }>([
  ['footer', { accepts: isKey, expected: 'a key of 32, 48 or 64 hex digits, in quotes' }],
  [
    'columns',
    {
      accepts: (value) => isRecord(value) && Object.values(value).every(isKey),
      expected: "an object that gives each column's key as 32, 48 or 64 hex digits, in quotes",
    },
  ],
  ['aadPrefix', { accepts: (value) => typeof value === 'string', expected: 'text, in quotes' }],
])

/** No message quotes the file, as the parser's own would: it holds secrets. */
export async function readKeys(path: string): Promise<Keys> {
  const content = await nodeFs()
    .promises.readFile(path)
    .catch((error) => Promise.reject(systemError(`read ${path}`, error)))
  let keys: unknown
  try {
    keys = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(content))
  } catch {
    throw new Error(
      `${path} is not JSON. Save it as UTF-8, as in {"footer": "HEX"}, without comments or trailing commas.`,
    )
  }
  const shape = `${path} must hold one object, with no fields but "footer", "columns" and "aadPrefix".`
  if (!isRecord(keys)) throw new Error(shape)
  const given = Object.entries(keys).filter(([, value]) => value !== null)
  for (const [name, value] of given) {
    const field = KEY_FIELDS.get(name)
    if (!field) throw new Error(shape)
    if (!field.accepts(value)) throw new Error(`In ${path}, "${name}" must be ${field.expected}.`)
  }
  return Object.fromEntries(given)
}
