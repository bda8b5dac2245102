/** `host.json`. The site ships one for static hosts, and the `floorplan` command answers with its own. */
export interface HostConfig {
  /** Whether to keep a copy of the site for use without a network. */
  offline: boolean
  open?: {
    name: string
    isFolder: boolean
    /** The host itself fetches the files from afar, so nothing should be read that was not asked for. */
    isRemote?: boolean
    /** The path of the Iceberg metadata file to open, if not the newest. */
    entry?: string
    /** Of a Delta or Iceberg table: the version to show first, if not the newest. */
    version?: string
    files: { path: string; url: string; size: number }[]
  }
}

/** The command's status when it cannot read its source, Failed Dependency. The body says why. */
export const UNREADABLE = 424
