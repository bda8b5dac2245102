import type { FileInfo, Table } from 'parquet-floorplan'
import { lastAtMost } from '../ui/numbers.ts'

/** What all the paths end in, from a dot or a dash on: a writer's id for the job, and the extensions. */
function sharedEnding([first = '', ...others]: string[]): number {
  let ending = first.slice(first.lastIndexOf('/') + 2)
  for (const path of others) while (!path.endsWith(ending)) ending = ending.slice(1)
  return /[-.].*/.exec(ending)?.[0].length ?? 0
}

/** Finds the file that a row of a folder is in. Its `label` is the part of its path that tells it from the others. */
export function fileFinder({ files }: Table): (row: number) => (FileInfo & { label: string }) | undefined {
  const ending = sharedEnding(files.map(({ path }) => path))
  const withRows = files
    .filter(({ rows }) => rows[1] > rows[0])
    .map((file) => ({ ...file, label: file.path.slice(0, file.path.length - ending) }))
  const starts = withRows.map(({ rows }) => rows[0])
  return (row) => withRows[lastAtMost(starts, row)]
}
