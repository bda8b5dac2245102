import { batch } from '@preact/signals'
import { type Difference, suggestKey } from 'parquet-floorplan'
import { requery } from '../state/navigate.ts'
import { filter } from '../state/view.ts'
import { LinkButton } from '../ui/Button.tsx'
import { formatCount, plural } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
import { ProgressBar } from '../ui/states.tsx'
import { useAsync } from '../ui/useAsync.ts'
import { compareAgain, type Pair, pairing, rowsProgress, rowsRun } from './run.ts'

const KINDS = [
  { kind: 'changed', tone: 'accent', condition: "_change IN ('before', 'after')" },
  { kind: 'added', tone: 'good', condition: "_change = 'added'" },
  { kind: 'removed', tone: 'caution', condition: "_change = 'removed'" },
] as const

interface Props {
  tables: Pair
  onShowRows: () => void
}

/** How the rows differ, or how far their comparison has come. */
export function RowsSummary(props: Props) {
  const run = rowsRun.value
  return (
    <div class="toolbar rows-summary figure" role="status" aria-label="Rows compared">
      {run?.state === 'running' && (
        <>
          Comparing the rows
          <ProgressBar label="Comparing" progress={rowsProgress.value} />
          <LinkButton onClick={run.cancel}>Cancel</LinkButton>
        </>
      )}
      {run?.state === 'cancelled' && (
        <>
          The rows were not compared.
          <LinkButton onClick={compareAgain}>Compare them</LinkButton>
        </>
      )}
      {run?.state === 'failed' && (
        <p class="rows-failure">
          <Icon name="alert" />
          {run.error.message}
        </p>
      )}
      {run?.state === 'done' && <Counts {...props} difference={run.difference} />}
    </div>
  )
}

function Counts({ tables, difference, onShowRows }: Props & { difference: Difference }) {
  const { rows, changes, columns } = difference
  const mayPair = pairing.value.key.length === 0 && rows.added > 0 && rows.removed > 0
  const { value: suggested } = useAsync(
    (signal) => (mayPair ? suggestKey(tables.before.table, tables.after.table, { signal }) : undefined),
    [difference],
  )
  const toggle = (condition: string) =>
    batch(() => {
      requery(() => (filter.changes.value = filter.changes.value === condition ? '' : condition))
      onShowRows()
    })
  const scope = columns.every(({ before, after }) => before && after) ? '' : ' in the columns that both have'
  if (changes.rowCount === 0) {
    return (
      <span class="tag tone-good">
        <Icon name="check" />
        {plural(rows.same, 'row')}, all the same{scope}
      </span>
    )
  }
  return (
    <>
      <span>{plural(rows.same, 'row')} the same</span>
      {KINDS.filter(({ kind }) => rows[kind] > 0).map(({ kind, tone, condition }) => (
        <button
          key={kind}
          class={`tag tone-${tone}`}
          aria-pressed={filter.changes.value === condition}
          onClick={() => toggle(condition)}
        >
          {formatCount(rows[kind])} {kind}
        </button>
      ))}
      {typeof suggested === 'string' && (
        <span class="muted">
          {suggested} is unique in both.{' '}
          <LinkButton onClick={() => (pairing.value = { key: [suggested], tolerance: 0 })}>Pair rows by it</LinkButton>
        </span>
      )}
    </>
  )
}
