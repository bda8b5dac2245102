import type { Advice, Overview, RewriteOptions, Table } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useOverview } from '../state/structure.ts'
import { useOpened } from '../state/table.ts'
import { Button, LinkButton } from '../ui/Button.tsx'
import { lazyDialog } from '../ui/lazy.tsx'
import { sum } from '../ui/numbers.ts'
import { describeOutcome } from './outcome.ts'
import { usePrediction } from './predict.ts'

const RewriteDialog = lazyDialog<{ initial: RewriteOptions; onClose: () => void }>(
  async () => (await import('./RewriteDialog.tsx')).RewriteDialog,
)

/** A sort reads every row, so a larger table's saving is measured only when asked for. */
const SORTED_UNASKED_BYTES = 50e6

const needsSort = ({ topic }: Advice) => topic === 'overlapping-ranges' || topic === 'outlier'

/** Every rewrite has a codec, statistics, a page index, and row groups of a good size, which is all most advice asks. */
function optionsFor(advice: Advice, { columns }: Table, overview?: Overview): RewriteOptions | undefined {
  if (!needsSort(advice)) return {}
  const node = overview?.schema.find(({ leaf }) => leaf !== undefined && leaf === advice.leaves?.[0])
  const owner = node && columns[node.column]
  if (!owner) return undefined
  // Rows cannot be sorted by what is inside a list or a map.
  if (node.depth > 0 && /list<|map</.test(owner.type)) return undefined
  return { sort: [{ column: node.depth === 0 ? owner.name : node.path }] }
}

/** What following the advice would save, and the button that sets it up. Until that is measured, it gives the general hint. */
export function FollowAdvice({ advice, children }: { advice: Advice; children: ComponentChildren }) {
  const { table, choice, settings } = useOpened()
  const { value: overview } = useOverview(needsSort(advice))
  const options = settings.salvage ? undefined : optionsFor(advice, table, overview)
  const isCostly =
    choice.isRemote || (needsSort(advice) && sum(table.files.map(({ size }) => size)) > SORTED_UNASKED_BYTES)
  const [isAsked, setAsked] = useState(!isCostly)
  const [isSettingUp, setSettingUp] = useState(false)
  const { value: sizes, error } = usePrediction(isAsked ? options : undefined)
  const sorted = options?.sort?.[0]?.column
  return (
    <>
      <p class="muted">
        {sizes
          ? `${sorted === undefined ? 'Rewritten' : `Sorted by ${sorted as string}`}, the table takes ${describeOutcome(sizes)}.`
          : advice.change}{' '}
        {children}
      </p>
      {options && (
        <div class="cluster">
          <Button onClick={() => setSettingUp(true)}>{sorted === undefined ? 'Rewrite…' : 'Sort and rewrite…'}</Button>
          {!isAsked && <LinkButton onClick={() => setAsked(true)}>Measure the saving</LinkButton>}
          {isAsked && !sizes && !error && <span class="muted">Measuring the saving…</span>}
        </div>
      )}
      {options && isSettingUp && <RewriteDialog initial={options} onClose={() => setSettingUp(false)} />}
    </>
  )
}
