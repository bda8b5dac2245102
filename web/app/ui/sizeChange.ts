import { formatBytes } from './format.ts'

/** `+1.2 MB (+35%)`, or nothing where the two are equal. */
export function formatSizeChange(before: number, after: number): string {
  if (after === before) return ''
  const percent = Math.max(Math.round((100 * (after - before)) / before), after > 0 ? -99 : -100)
  const share = before > 0 && percent !== 0 ? ` (${percent > 0 ? '+' : ''}${percent}%)` : ''
  return formatBytes(after - before, { signed: true }) + share
}
