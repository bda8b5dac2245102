import './CompareTab.css'
import { type ColumnComparison, compareColumns } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { counterpart, isCounterpartBefore, stopComparing } from '../state/comparison.ts'
import { viewSignal } from '../state/view.ts'
import { Button, Segments } from '../ui/Button.tsx'
import { Icon } from '../ui/Icon.tsx'
import { Await, Failed } from '../ui/states.tsx'
import { useAsync } from '../ui/useAsync.ts'
import { ChangedRows } from './ChangedRows.tsx'
import { Columns } from './Columns.tsx'
import { KeyDialog } from './KeyDialog.tsx'
import { RowsSummary } from './RowsSummary.tsx'
import { otherTable, type Pair, pair, pairing } from './run.ts'

const VIEWS = ['Columns', 'Rows'] as const
const view = viewSignal<(typeof VIEWS)[number]>('Columns')

export function CompareTab() {
  const { error } = otherTable.value
  if (pair.value) return <Comparison tables={pair.value} />
  const leave = <Button onClick={stopComparing}>{error ? 'Close' : 'Cancel'}</Button>
  if (error) return <Failed error={error}>{leave}</Failed>
  return (
    <div class="state loading" role="status">
      <strong>Opening {counterpart.value?.name}</strong>
      {leave}
    </div>
  )
}

function Comparison({ tables }: { tables: Pair }) {
  const columns = useAsync((signal) => compareColumns(tables.before.table, tables.after.table, { signal }), [tables])
  return (
    <>
      <Controls tables={tables} columns={columns.value} />
      <RowsSummary tables={tables} onShowRows={() => (view.value = 'Rows')} />
      {view.value === 'Rows' ? (
        <ChangedRows />
      ) : (
        <Await answer={columns}>{(columns) => <Columns tables={tables} columns={columns} />}</Await>
      )}
    </>
  )
}

function Controls({ tables: { before, after }, columns }: { tables: Pair; columns?: ColumnComparison[] }) {
  const [isChoosingKey, setChoosingKey] = useState(false)
  const { key, tolerance } = pairing.value
  return (
    <div class="toolbar compare-controls">
      <div class="compared">
        <h2>
          <span class="clip" title={`Before: ${before.name}`}>
            {before.name}
          </span>
          <Icon name="next" />
          <span class="unseen"> compared with </span>
          <span class="clip" title={`After: ${after.name}`}>
            {after.name}
          </span>
        </h2>
        <Button
          icon="swap"
          label="Swap before and after"
          onClick={() => (isCounterpartBefore.value = !isCounterpartBefore.value)}
        />
        <Button icon="close" label="Stop comparing" onClick={stopComparing} />
      </div>
      <Button disabled={!columns} onClick={() => setChoosingKey(true)}>
        <span class="clip compare-key">
          Key: {key.length > 0 ? key.join(', ') : 'none'}
          {tolerance > 0 && `, within ${tolerance}`}
        </span>
        <Icon name="down" />
      </Button>
      <Segments label="Show" options={VIEWS} value={view.value} onChange={(chosen) => (view.value = chosen)} />
      {isChoosingKey && columns && <KeyDialog columns={columns} onClose={() => setChoosingKey(false)} />}
    </div>
  )
}
