/** A browser does not tell when a download has ended, so its bytes are kept for this long, or until the page is left. */
const KEEP_MS = 10 * 60_000

export function download(blob: Blob, name: string, release?: () => void): void {
  // Without a type of its own, a browser may guess one and change the name's extension.
  const href = URL.createObjectURL(new Blob([blob], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()

  const free = () => {
    clearTimeout(timer)
    removeEventListener('pagehide', free)
    URL.revokeObjectURL(href)
    release?.()
  }
  const timer = setTimeout(free, KEEP_MS)
  addEventListener('pagehide', free)
}

/** A name for something made from a file, which is never the file's own. */
export const derivedName = (source: string, suffix: string) =>
  `${source.replace(/^.*\//, '').replace(/\.(parquet|parq|pq)$/i, '')}-${suffix}`
