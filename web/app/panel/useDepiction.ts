import type { DepictOptions } from 'parquet-floorplan'
import type { GridColumn } from '../state/columns.ts'
import { useRead } from '../state/table.ts'
import { lazy } from '../ui/lazy.tsx'

export const InFull = lazy(async () => (await import('../data/values/InFull.tsx')).InFull)

/** A cell's depiction with its attachments' bytes, or null if it has none. */
export function useDepiction(row: number, { ref, depicts }: GridColumn, options: DepictOptions) {
  const answer = useRead(
    (table, signal) =>
      depicts && table.depict([row], ref, { ...options, bytesOf: '', signal }).then(([depiction = null]) => depiction),
    [row, ref],
  )
  return depicts ? answer : { value: null }
}

/** What a cell's bytes are saved as, without an extension. */
export const fileNameOf = ({ name }: GridColumn, row: number) => `${name}-${row + 1}`
