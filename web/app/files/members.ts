import type { FileInfo, Finding, StoredFile, Table } from 'parquet-floorplan'

/** One line of the list: a file of the table, or another in the folder of a Delta or Iceberg table. */
export interface Member extends Pick<StoredFile, 'path' | 'size' | 'file'> {
  state?: StoredFile['state']
  /** Set, like `file`, for one of the table's own files. */
  info?: FileInfo
  findings: Finding[]
}

export function membersOf({ files }: Table, stored: StoredFile[] | undefined, findings: Finding[]): Member[] {
  const byFile = Map.groupBy(findings, (finding) => finding.file)
  return (stored ?? files.map(({ path, size }, file) => ({ path, size, file }))).map((member) => ({
    ...member,
    info: files[member.file ?? -1],
    findings: byFile.get(member.path) ?? [],
  }))
}

export const hasTrouble = ({ info, findings }: Member) =>
  !!info?.unreadable || !!info?.differences.length || findings.length > 0
