import { describeAddress, type FloorplanError, type Source } from 'parquet-floorplan'

const MOST_KEPT = 256 * 2 ** 20

/**
 * Rebuilding a footer reads the whole file, and each correction to its columns rebuilds it again. So a remote file
 * that needs this is downloaded once, unless it is large.
 */
export async function keptIfRebuilt(source: Source, met: FloorplanError, signal: AbortSignal): Promise<Source> {
  const lacksFooter = met.code === 'truncated' || met.code === 'footer-damaged'
  const isRemote = typeof source === 'object' && 'url' in source
  if (!isRemote || !lacksFooter || (met.finding?.end ?? Infinity) > MOST_KEPT) return source
  const { name, folder } = describeAddress(source)
  // Only the library knows the URL of a file in a bucket or a dataset.
  if (folder) return source
  try {
    // The one header that the page sends is Authorization, which a browser drops on a redirect to another origin.
    const response = await fetch(source.url, { signal, headers: source.headers })
    return response.status === 200 ? new File([await response.blob()], name) : source
  } catch {
    // The library then reads it in ranges, and explains any failure.
    return source
  }
}
