import type { Range } from 'parquet-floorplan'

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value))

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

export const sequence = (start: number, end: number) => Array.from({ length: end - start }, (_, i) => start + i)

export const within = (value: number, [start, end]: Range) => value >= start && value < end

/** The position of the last of the ascending `values` that is at most `target`, or 0. */
export function lastAtMost(values: ArrayLike<number>, target: number): number {
  let low = 0
  for (let high = values.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1
    if ((values[middle] ?? Infinity) <= target) low = middle
    else high = middle - 1
  }
  return low
}

/** A whole number as people type or paste it: `1,024`, `1_024`, `0x400`. */
export function parseWhole(text: string): number | undefined {
  const digits = text.replace(/[\s,_]/g, '')
  return /^(\d+|0x[\da-f]+)$/i.test(digits) ? Number(digits) : undefined
}

/** The same for a place in a file, which is in hex too if it is written as a hex dump writes it: `0400`, `4a0`. */
export const parseOffset = (text: string) =>
  parseWhole(/^\s*(0[\da-f]+|\d*[a-f][\da-f]*):?\s*$/i.test(text) ? `0x${text.replace(':', '')}` : text)
