// Across origins a browser shows only Content-Length and Last-Modified, unless the host exposes more.

export function contentRange({ headers }: Response): { start?: number; size?: number } {
  const [, start, size] = /^bytes (?:(\d+)-\d+|\*)\/(\d+)?/i.exec(headers.get('content-range') ?? '') ?? []
  return { start: toNumber(start), size: toNumber(size) }
}

/** Some proxies answer a range with 200, and only Content-Range shows it. */
export const isWholeFile = (response: Response) => response.status === 200 && !response.headers.has('content-range')

/** Across origins a browser may hide Content-Range too, as with rclone's S3 server. Then only the length shows a range. */
export const isHiddenRange = (response: Response, askedLength: number) =>
  isWholeFile(response) && contentLength(response) === askedLength

export const isCompressed = ({ headers }: Response) => (headers.get('content-encoding') ?? 'identity') !== 'identity'

export function contentLength(response: Response): number | undefined {
  return isCompressed(response) ? undefined : toNumber(response.headers.get('content-length'))
}

/** Proxies weaken the ETags of some answers and not of others. */
export const versionOf = ({ headers }: Response) =>
  headers.get('etag')?.replace(/^W\//, '') ?? headers.get('last-modified')

const toNumber = (digits?: string | null) => (digits ? Number(digits) : undefined)
