import bytes from 'pretty-bytes'

/** `+1.2 MB (+35%)` */
export function sizeChange(before: number, after: number): string {
  if (after === before) return '0'
  const percent = Math.max(Math.round((100 * (after - before)) / before), after > 0 ? -99 : -100)
  const share = before > 0 && percent !== 0 ? ` (${percent > 0 ? '+' : ''}${percent}%)` : ''
  return bytes(after - before, { signed: true }) + share
}
