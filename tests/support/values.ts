import type { TestContext } from 'node:test'
import { quotedString } from '@duckdb/node-api'
import { Field, Int32, Schema, Table, tableToIPC, TimestampMicrosecond } from 'apache-arrow'
import { writtenByDuckdb } from './duckdb.ts'
import { expected } from './fixtures.ts'

/** A blob in DuckDB's SQL. */
export const blob = (bytes: Uint8Array) => `unhex('${Buffer.from(bytes).toString('hex')}')`

/** Each is 24 by 16 pixels. */
export const [PNG, JPEG] = expected('pictures').rows.map(([, , raw]) => Buffer.from(raw?.slice(2) ?? '', 'hex'))

/** Half a second of silence: 8,000 samples a second, of 8 bits. */
export const WAV = Buffer.concat([
  Buffer.from('52494646c40f000057415645666d74201000000001000100401f0000401f00000100080064617461a00f0000', 'hex'),
  Buffer.alloc(4000, 128),
])

export const NOISE = Buffer.from(Array.from({ length: 300 }, (_, i) => (i * 37) % 251))

function polygon(...points: number[]): Buffer {
  const head = Buffer.from(new Uint32Array([3, 1, points.length / 2]).buffer)
  return Buffer.concat([Buffer.of(1), head, Buffer.from(new Float64Array(points).buffer)])
}

export function withMetadata(t: TestContext, select: string, metadata: Record<string, unknown>) {
  const entries = Object.entries(metadata).map(
    ([key, value]) =>
      `${quotedString(key)}: ${quotedString(typeof value === 'string' ? value : JSON.stringify(value))}`,
  )
  return writtenByDuckdb(t, select, `KV_METADATA {${entries.join()}}`)
}

export const classLabel = (...names: string[]) => ({ names, _type: 'ClassLabel' })

export const REPLY = 'Two things:\n1. <b>one</b>\n2. ![two](http://127.0.0.1:9/two.png)'

/** Three rows of each kind of value that is more than its text. */
export const writeValues = (t: TestContext) =>
  withMetadata(
    t,
    `SELECT
      i AS id,
      {bytes: [${blob(PNG)}, ${blob(JPEG)}, NULL][i + 1], path: 'http://127.0.0.1:9/' || i} AS image,
      [{page: 1, scans: [${blob(PNG)}, ${blob(JPEG)}]}] AS album,
      [${blob(WAV)}, ${blob(NOISE)}, unhex('00ff')][i + 1] AS file,
      [{role: 'user', content: 'Question ' || i}, {role: 'assistant', content: ${quotedString(REPLY)}}] AS chat,
      [sin(x)::FLOAT FOR x IN range([768, 768, 2][i + 1])] AS embedding,
      ${blob(polygon(0, 0, 4, 0, 4, 2, 0, 0))} AS shape,
      i - 1 AS label,
      [1, 0, 7] AS tags
    FROM range(3) t(i)`,
    {
      huggingface: {
        info: {
          features: { label: classLabel('cat', 'dog'), tags: { feature: classLabel('O', 'PER'), _type: 'Sequence' } },
        },
      },
      pandas: { index_columns: ['id'], columns: [] },
      geo: { version: '1.1.0', primary_column: 'shape', columns: { shape: { encoding: 'WKB', geometry_types: [] } } },
    },
  )

/** Instants in New York's zone: before and after its clocks went back, and from when it kept its own mean time. */
export function writeZoned(t: TestContext) {
  const fields = [
    new Field('id', new Int32(), true),
    new Field('seen', new TimestampMicrosecond('America/New_York'), true),
  ]
  const instants = ['2024-11-03 05:30:00.25Z', '2024-11-03 06:30:00.25Z', '1850-01-01 12:00:00Z']
  const rows = instants.map((instant, id) => `(${id}, TIMESTAMPTZ '${instant}')`)
  const schema = Buffer.from(tableToIPC(new Table(new Schema(fields)))).toString('base64')
  return withMetadata(t, `FROM (VALUES ${rows.join()}) t(id, seen)`, { 'ARROW:schema': schema })
}
