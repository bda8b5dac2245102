/** Text that is not validly percent-encoded is taken as it stands. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** Encodes all but the slashes and the characters that RFC 3986 leaves unreserved, as signing a request does. */
export const encodePath = (path: string) =>
  encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)

export const lastNameOf = (path: string) => path.split('/').findLast(Boolean)

/** The folder above any Hive partitions at the end of `names`, so that a table that starts there has their columns. */
export const abovePartitions = (names: string[]) =>
  names.slice(0, names.findLastIndex((name) => !name.includes('=')) + 1)

/** The path of an Iceberg metadata file, whose table's folder is the first group. */
export const ICEBERG_METADATA = /^(.*\/)?metadata\/[^/]*\.metadata\.json(\.gz)?$/s
