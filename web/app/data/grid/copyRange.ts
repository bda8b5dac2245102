import type { Table } from 'parquet-floorplan'
import { guardedNote } from '../../export/guarded.ts'
import { isLost } from '../../state/causes.ts'
import { shown } from '../../state/query.ts'
import { copy } from '../../ui/clipboard.ts'
import { plural } from '../../ui/format.ts'
import { notify } from '../../ui/notices.ts'
import { queryOf, selectedRange } from './range.ts'

const MOST_COPIED = 1_000_000

/** Copies the selected cells whole, as a spreadsheet takes them. */
export function copyRange(table: Table): void {
  if (!selectedRange.value) return
  const query = queryOf(selectedRange.value)
  const cells = (query.limit ?? 0) * query.columns.length
  if (cells > MOST_COPIED)
    return notify({
      text: `The clipboard takes at most ${plural(MOST_COPIED, 'cell')}. Export the selection instead.`,
      isFailure: true,
    })
  let guarded = 0

  const read = async () => {
    // An export leaves out rows that have a lost cell, unless it is told to keep and mark them.
    const { rows } = shown.value?.settings.salvage ? await table.window({ ...query, preview: 1 }) : { rows: [] }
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
  copy(read(), () => `${plural(cells, 'cell')}.${guardedNote(guarded)}`)
}
