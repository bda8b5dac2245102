import type { RewriteSizes } from 'parquet-floorplan'
import { formatBytes, plural } from '../ui/format.ts'

/** `about 131 MB, 20% smaller, in 20 row groups` */
export function describeOutcome({ before, after, rowGroups, isExact }: RewriteSizes): string {
  const percent = Math.min(Math.round((100 * (before - after)) / before), 99)
  const change = !percent ? 'the same size' : percent > 0 ? `${percent}% smaller` : `${-percent}% larger`
  return `${isExact ? '' : 'about '}${formatBytes(after)}, ${change}, in ${plural(rowGroups, 'row group')}`
}
