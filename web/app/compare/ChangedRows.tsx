import { Browser } from '../data/DataTab.tsx'
import { DifferenceContext } from '../data/grid/useRowChanges.ts'
import { openedChanges } from '../state/query.ts'
import { OpenedContext } from '../state/table.ts'
import { Empty } from '../ui/states.tsx'
import { rowsRun } from './run.ts'

export function ChangedRows() {
  const run = rowsRun.value
  if (run?.state === 'running') return <Empty title="The changed rows will show here." />
  if (run?.state !== 'done' || !openedChanges.value) return <Empty title="The rows have not been compared." />
  if (run.difference.changes.rowCount === 0) return <Empty title="No row differs." />
  return (
    <OpenedContext.Provider value={openedChanges.value}>
      <DifferenceContext.Provider value={run.difference}>
        <Browser />
      </DifferenceContext.Provider>
    </OpenedContext.Provider>
  )
}
