import type { Table } from 'parquet-floorplan'
import { isLost } from '../../state/causes.ts'
import { opened } from '../../state/document.ts'
import { copy } from '../../ui/clipboard.ts'
import { plural } from '../../ui/format.ts'
import { guardedNote } from '../../export/guarded.ts'
import { queryOf, selectedRange } from './range.ts'

/** Copies the selected cells whole, as a spreadsheet takes them. */
export function copyRange(table: Table): void {
  if (!selectedRange.value) return
  const query = queryOf(selectedRange.value)
  let guarded = 0

  const read = async () => {
    // An export leaves out rows that have a lost cell, unless it is told to keep and mark them.
    const { rows } = opened.value?.settings.salvage ? await table.window({ ...query, preview: 1 }) : { rows: [] }
    const partial = rows.some((row) => row.some(isLost))
    const stream = table.export({
      ...query,
      format: 'tsv',
      header: false,
      partial,
      onProgress: (progress) => (guarded = progress.guarded ?? guarded),
    })
    return (await new Response(stream).text()).replace(/\n$/, '')
  }
  copy(read(), () => `${plural((query.limit ?? 0) * query.columns.length, 'cell')}.${guardedNote(guarded)}`)
}
