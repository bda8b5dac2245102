// The jobs for readers that have no query engine, written as a careful user of them would.
import { type BrowserSource, type Engine, type Filter, PAGE } from '../tasks.ts'

export interface Reader {
  groupRows: number[]
  window(offset: number, limit: number): Promise<unknown[]>
  /** Batches of values, each with its first row. The filter may be used to skip some. */
  column(name: string, filter?: Filter): AsyncGenerator<[number, ArrayLike<unknown>]>
}

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0)

function ends(counts: number[]): number[] {
  let end = 0
  return counts.map((count) => (end += count))
}

function matcher({ between, above = 0, contains }: Filter): (value: unknown) => boolean {
  if (contains) return (value) => (value as string).includes(contains)
  if (between) return (value) => Number(value) >= between[0] && Number(value) < between[1]
  return (value) => (value as number) > above
}

/** Several files as one. */
function chain(readers: Reader[]): Reader {
  const starts = [0, ...ends(readers.map(({ groupRows }) => total(groupRows)))]
  return {
    groupRows: readers.flatMap(({ groupRows }) => groupRows),
    async window(offset, limit) {
      const parts = readers.flatMap((reader, i) => {
        const [first, end] = [Math.max(offset, starts[i]), Math.min(offset + limit, starts[i + 1])]
        return first < end ? [reader.window(first - starts[i], end - first)] : []
      })
      return (await Promise.all(parts)).flat()
    },
    async *column(name, filter) {
      for (const [i, reader] of readers.entries()) {
        for await (const [first, values] of reader.column(name, filter)) yield [starts[i] + first, values]
      }
    },
  }
}

/** Reads the given rows with one window for each row group that holds any. */
async function gather(reader: Reader, wanted: number[]): Promise<number> {
  let [found, start] = [0, 0]
  for (const end of ends(reader.groupRows)) {
    const rows = wanted.filter((row) => start <= row && row < end)
    start = end
    if (!rows.length) continue
    const window = await reader.window(rows[0], rows.at(-1)! - rows[0] + 1)
    found += rows.filter((row) => window[row - rows[0]]).length
  }
  return found
}

export function scanJobs(openOne: (source: File | URL) => Promise<Reader>): Engine['jobs'] {
  async function open(source: BrowserSource): Promise<Reader> {
    const readers = await Promise.all([source].flat().map(openOne))
    return readers.length === 1 ? readers[0] : chain(readers)
  }
  return {
    async rows(source, { at }) {
      const reader = await open(source)
      return (await reader.window(Math.floor(total(reader.groupRows) * at), PAGE)).length
    },
    async profile(source, { column }) {
      let [sum, count, min, max] = [0, 0, Infinity, -Infinity]
      for await (const [, values] of (await open(source)).column(column)) {
        for (let i = 0; i < values.length; i++) {
          const value = values[i] as number
          sum += value
          if (value < min) min = value
          if (value > max) max = value
        }
        count += values.length
      }
      return `${min} ${max} ${(sum / count).toFixed(4)}`
    },
    async filter(source, { filter }) {
      const [reader, matches, page] = [await open(source), matcher(filter), [] as number[]]
      let count = 0
      for await (const [start, values] of reader.column(filter.column, filter)) {
        for (let i = 0; i < values.length; i++) if (matches(values[i]) && count++ < PAGE) page.push(start + i)
      }
      return `${count} ${await gather(reader, page)}`
    },
  }
}
