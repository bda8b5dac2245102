import type { Overview } from 'parquet-floorplan'
import { pause, useAsync } from '../ui/useAsync.ts'

export const ARROW_KEY = 'ARROW:schema'

/** Decoding thousands of fields must not hold up the tab's first paint. */
const AFTER_PAINT_MS = 50

/** Arrow's library is fetched only for a file that has such a schema. */
export function useArrowSchema(overview: Overview) {
  const encoded = overview.keyValue.find(({ key }) => key === ARROW_KEY)?.value
  return useAsync(
    async (signal) => {
      if (!encoded) return []
      await pause(AFTER_PAINT_MS, signal)
      return (await import('./arrow.ts')).decodeArrowSchema(encoded)
    },
    [encoded],
  )
}
