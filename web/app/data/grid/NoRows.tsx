import { reloadChoice } from '../../source/Pickers.tsx'
import { codeOf } from '../../state/causes.ts'
import { clearMatch } from '../../state/navigate.ts'
import { shownColumns } from '../../state/query.ts'
import { scan } from '../../state/scan.ts'
import { useOpened } from '../../state/table.ts'
import { hiddenColumns, isNarrowed, showsResult, sort } from '../../state/view.ts'
import { Button } from '../../ui/Button.tsx'
import { Empty, Failed } from '../../ui/states.tsx'
import { clearSort } from '../actions.ts'

/** Why the grid is empty, and the way out. */
export function NoRows({ error = scan.value.error }: { error?: Error }) {
  const { table, choice } = useOpened()
  const clear = isNarrowed.value && <Button onClick={clearMatch}>Show all rows</Button>
  if (error)
    return (
      <Failed error={error}>
        <div class="cluster">
          {codeOf(error) === 'io' && <Button onClick={() => reloadChoice(choice)}>Reload the file</Button>}
          {sort.value.length > 0 && <Button onClick={clearSort}>Stop sorting</Button>}
          {clear}
        </div>
      </Failed>
    )
  if (table.columns.length === 0) return <Empty title="This file has no columns." />
  if (shownColumns.value.length === 0)
    return (
      <Empty title="Every column is hidden.">
        <Button onClick={() => (hiddenColumns.value = new Set())}>Show all columns</Button>
      </Empty>
    )
  if (scan.value.resume) return <Empty title="The scan was cancelled before it filled this page.">{clear}</Empty>
  if (isNarrowed.value) return <Empty title="No row matches.">{clear}</Empty>
  return <Empty title={showsResult.value ? 'The query gives no rows.' : 'This file has a schema and no rows.'} />
}
