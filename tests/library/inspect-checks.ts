import assert from 'node:assert/strict'
import { type ByteSpan, REGION_KINDS, type Table } from 'parquet-floorplan'

const WINDOW = 1 << 20

export async function regionsOf(table: Table, file = 0) {
  const layout = await table.layout({ file })
  return Array.from(layout.start, (start, i) => ({
    start,
    end: layout.end[i],
    kind: REGION_KINDS[layout.kind[i]],
    rowGroup: layout.rowGroup[i],
    leaf: layout.leaf[i],
  }))
}

/** `actual` without the members, at any depth, that `model` lacks. Lists keep all their items. */
function pruned(actual: unknown, model: unknown): unknown {
  if (!(actual instanceof Object && model instanceof Object)) return actual
  const member = (key: PropertyKey) => pruned(Reflect.get(actual, key), Reflect.get(model, key))
  if (Array.isArray(actual)) return actual.map((_, position) => member(position))
  return Object.fromEntries(Object.keys(model).map((key) => [key, member(key)]))
}

export const assertLike = (actual: unknown, model: object) => assert.deepEqual(pruned(actual, model), model)

export function assertTiles(parts: { start: number; end: number }[], start: number, end: number): void {
  let at = start
  for (const part of parts) {
    assert.ok(part.start === at && part.end > at, `expected a part from ${at}, found ${JSON.stringify(part)}`)
    at = part.end
  }
  assert.equal(at, end)
}

/** Every span of a file, asked for a window at a time. One that straddles two windows must be the same in both. */
export async function spansOf(table: Table, file = 0, window = WINDOW): Promise<ByteSpan[]> {
  const spans: ByteSpan[] = []
  for (let start = 0; start < table.files[file].size; start += window) {
    for (const span of await table.annotate({ file, start, end: start + window })) {
      if (span.start < start) assert.deepEqual(span, spans.at(-1))
      else spans.push(span)
    }
  }
  return spans
}

/** Asserts that both the regions and the spans cover each byte once, and returns them. */
export async function assertCovered(table: Table, file = 0) {
  const [regions, spans] = [await regionsOf(table, file), await spansOf(table, file)]
  assertTiles(regions, 0, table.files[file].size)
  assertTiles(spans, 0, table.files[file].size)
  return { regions, spans }
}

export const unaccounted = <T extends { kind: string }>(parts: T[]) =>
  parts.filter(({ kind }) => kind === 'unaccounted')
