import type { Table } from 'parquet-floorplan'
import { guardedNote } from '../../export/guarded.ts'
import { isLost } from '../../state/causes.ts'
import { shown } from '../../state/query.ts'
import { copy } from '../../ui/clipboard.ts'
import { plural } from '../../ui/format.ts'
import { notify } from '../../ui/notices.ts'
import { queryOf, selectedRange } from './range.ts'

const MOST_COPIED = 1_000_000

/** Once its quotes are off, a spreadsheet would split such a text into cells, and run one of them. */
const HIDDEN_FORMULA = /(^"|[\t\r\n]"?)\s*[=+\-@]/

const unquoted = (field: string) => (field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field)

/** Copies one cell as its text, and several as a spreadsheet takes them. */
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
  let quotingNote = ''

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
    const fields = (await new Response(stream).text()).replace(/\n$/, '')
    if (cells > 1 || partial) return fields
    if (!HIDDEN_FORMULA.test(unquoted(fields))) return unquoted(fields)
    quotingNote = ' It is in quotes, since a spreadsheet would run a part of it.'
    return fields
  }
  copy(read(), () => `${plural(cells, 'cell')}.${guardedNote(guarded)}${quotingNote}`)
}
