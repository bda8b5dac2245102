import { type Cause, type Finding, FloorplanError, type PreviewCell } from 'parquet-floorplan'

export const codeOf = (error: unknown) => (error instanceof FloorplanError ? error.code : undefined)

const NOT_DAMAGE: (Cause | 'bad-query')[] = ['encrypted', 'unsupported', 'too-large', 'table-format', 'io', 'bad-query']

/** Whether the fault is in the file's bytes. A locked column or a feature that is not built is no damage. */
export const isDamage = (cause: Cause | 'bad-query' | undefined) => cause !== undefined && !NOT_DAMAGE.includes(cause)

export const isLost = (cell: PreviewCell) => typeof cell === 'object' && cell !== null && 'lost' in cell

export const isDamageFinding = (finding: Finding) => finding.severity === 'error' && isDamage(finding.cause)

/** Whether salvage could give the other cells of a call that failed. */
export function salvageMayHelp(error: unknown): error is FloorplanError {
  const code = codeOf(error)
  return code !== undefined && code !== 'bad-query' && code !== 'io' && code !== 'table-format'
}
