import type { Depiction, DepictOptions } from '../types/depiction.ts'
import type { ColumnRef } from '../types/query.ts'
import { rowArguments, type Views } from './views.ts'

export async function depict(
  { session, columns }: Views,
  rows: number[],
  column: ColumnRef,
  { signal, preview, limit, bytesOf }: DepictOptions = {},
): Promise<(Depiction | null)[]> {
  // The core takes each row once.
  const list = [...new Set(rows)].sort((a, b) => a - b)
  const args = { column: columns.field(column), preview, limit, bytesOf }
  const { value, blobs } = await session.front('depict', args, { blobs: rowArguments({ list }).blobs, signal })
  const depictions: (Depiction | null)[] = value
  depictions
    .flatMap((depiction) => depiction?.attachments ?? [])
    .forEach((attachment, i) => {
      if (blobs[i].length > 0) attachment.bytes = blobs[i]
    })
  const byRow = new Map(list.map((row, i) => [row, depictions[i]]))
  return rows.map((row) => byRow.get(row) ?? null)
}
