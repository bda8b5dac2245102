import { open, type OpenOptions, type Table } from 'parquet-floorplan'
import { readKeys } from './keys.ts'
import { sourceAt, sourceOf } from './paths.ts'
import { progress, warn } from './terminal.ts'
import { describe } from './text.ts'

export interface SourceFlags {
  at?: string
  donor?: string
  keys?: string
  /** Counted from 1, as the command lists them. */
  reading?: number
  columnCount?: number
}

export async function sourceOptions({ at, donor, keys, reading, columnCount }: SourceFlags): Promise<OpenOptions> {
  return {
    ...(/^-?\d+$/.test(at ?? '') ? { version: at } : { asOf: at }),
    donor: donor === undefined ? undefined : await sourceAt(donor),
    columnCount,
    reading: reading === undefined ? undefined : reading - 1,
    keys: keys === undefined ? undefined : await readKeys(keys),
  }
}

/** Opens the paths as one table, for the length of the job. */
export async function withTable(
  paths: string | string[],
  flags: SourceFlags & { salvage?: boolean },
  job: (table: Table) => Promise<void> | void,
): Promise<void> {
  const options = { ...(await sourceOptions(flags)), salvage: flags.salvage, onProgress: progress('Opening') }
  const table = await open(await sourceOf(paths), options)
  try {
    await job(table)
  } finally {
    table.close()
  }
}

/** Says on standard error what opening noticed, such as a guess or a file that was left out. */
export function warnOfFindings({ findings }: Pick<Table, 'findings'>): void {
  for (const finding of findings) warn(describe(finding))
}
