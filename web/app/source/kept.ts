import type { FloorplanError, Source } from 'parquet-floorplan'

const MOST_KEPT = 256 * 2 ** 20

/**
 * Rebuilding a footer reads the whole file, and each correction to its columns rebuilds it again. So a remote file
 * that needs this is downloaded once, unless it is large.
 */
export async function keptIfRebuilt(source: Source, met: FloorplanError, signal: AbortSignal): Promise<Source> {
  const lacksFooter = met.code === 'truncated' || met.code === 'footer-damaged'
  if (!(source instanceof URL) || !lacksFooter || (met.finding?.end ?? Infinity) > MOST_KEPT) return source
  try {
    const response = await fetch(source, { signal })
    return response.status === 200 ? new File([await response.blob()], source.pathname.split('/').at(-1) ?? '') : source
  } catch {
    // The library then reads it in ranges, and explains any failure.
    return source
  }
}
