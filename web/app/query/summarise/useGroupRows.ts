import { batch } from '@preact/signals'
import type { Column, Table } from 'parquet-floorplan'
import { useLayoutEffect } from 'preact/hooks'
import { showGroupRows } from '../../data/actions.ts'
import { requery } from '../../state/navigate.ts'
import { useTable } from '../../state/table.ts'
import { filter, search, selection, tab } from '../../state/view.ts'
import { reportFailure } from '../../ui/notices.ts'
import { run } from '../run.ts'
import { filterOfGroup, sqlOf, type Summary } from './summary.ts'

async function goToGroup(table: Table, result: Table, summary: Summary, row: number): Promise<void> {
  const [keys = []] = await result.rows({ offset: row, limit: 1 })
  const spell = (column: Column, value: string) => {
    const position = table.columns.findIndex(({ references }) => references[0] === column.references[0])
    return table.condition({ column: position, is: '=', value })
  }
  const condition = await filterOfGroup(summary, keys, spell)
  batch(() => {
    tab.value = 'Data'
    requery(() => {
      filter.value = condition
      search.value = ''
    })
  })
}

/** While the result is that of one of these summaries, its selected row leads to the rows of its group. */
export function useGroupRows(summaries: Summary[]): void {
  const table = useTable()
  const done = run.value?.state === 'done' ? run.value : undefined
  const summary = summaries.find((known) => sqlOf(known) === done?.sql)
  const row = selection.result.value.cell?.row
  useLayoutEffect(() => {
    if (!done || !summary || row === undefined) return
    showGroupRows.value = () => void goToGroup(table, done.result, summary, row).catch(reportFailure)
    return () => (showGroupRows.value = undefined)
  }, [table, done, summary, row])
}
