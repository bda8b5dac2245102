import type { Range } from 'parquet-floorplan'

export { default as formatBytes } from 'pretty-bytes'

const whole = new Intl.NumberFormat('en-US')

export const formatCount = (count: number) => whole.format(count)

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`

/** Never rounds a part to nothing or to everything. */
export function formatShare(part: number, total: number): string {
  if (part === 0 || total === 0) return '0%'
  const percent = (100 * part) / total
  if (percent < 0.1) return '<0.1%'
  if (percent > 99.9 && part < total) return '>99.9%'
  return `${percent.toFixed(percent === 100 ? 0 : 1)}%`
}

export const formatRatio = (before: number, after: number) => (after > 0 ? `${(before / after).toFixed(2)}×` : '')

/** People count rows from 1. */
export const formatRows = ([start, end]: Range) =>
  end > start + 1 ? `${formatCount(start + 1)}–${formatCount(end)}` : end > start ? formatCount(end) : 'none'

/** The first and the last byte. */
export const formatOffsets = ([start, end]: Range) =>
  end > start + 1 ? `${formatCount(start)}–${formatCount(end - 1)}` : formatCount(start)

export const formatHex = (value: number, digits: number) => value.toString(16).padStart(digits, '0')

/** `page-damaged` as `Page damaged`. */
export const sentenceCase = (name: string) =>
  name.charAt(0).toUpperCase() +
  name.slice(1).replaceAll('-', ' ').replace('parquet', 'Parquet').replace('utf8', 'UTF-8')
