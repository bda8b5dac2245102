/** What a version added or removed. A number is null where the log does not give it. */
export interface VersionChange {
  files: number | null
  rows: number | null
  bytes: number | null
}

export interface Version {
  /** Delta's number, or Iceberg's snapshot id. */
  version: string
  /** ISO 8601, in UTC. Null, like `operation`, where the commit does not record it or is gone. */
  time: string | null
  operation: string | null
  added: VersionChange
  removed: VersionChange
}

/** A file in the folder of a Delta or Iceberg table. */
export interface StoredFile {
  path: string
  size: number
  /**
   * `live` and `missing` files belong to the open version, `removed` ones to older versions and `later` ones to newer.
   * No version names an `unreferenced` file. Where some of the log was not read, such a file is `unknown`.
   */
  state: 'live' | 'missing' | 'removed' | 'later' | 'unreferenced' | 'unknown'
  /** Of one of the open version's data files: its position in `Table.files`. */
  file?: number
}
