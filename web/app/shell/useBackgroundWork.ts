import { useLayoutEffect } from 'preact/hooks'
import { check, startCheck } from '../state/health.ts'
import { useOverview } from '../state/structure.ts'
import { useOpened } from '../state/table.ts'
import { hasShownRows, tab } from '../state/view.ts'
import { pause, useAsync } from '../ui/useAsync.ts'

/** Long enough for the first rows to be painted and the next page to be fetched. */
const HEAD_START_MS = 120

/** What nobody asked for yet waits for the first rows: the other tabs' code and facts, and the check of a local file. */
export function useBackgroundWork(tabs: { preload: () => void }[]): void {
  const { table, choice } = useOpened()
  const mayStart = hasShownRows.value || tab.value !== 'Data'
  const { value: isIdle = false } = useAsync(
    (signal) => (mayStart ? pause(HEAD_START_MS, signal).then(() => true) : undefined),
    [table, mayStart],
  )
  useOverview(isIdle)
  useLayoutEffect(() => {
    if (!isIdle) return
    for (const { preload } of tabs) preload()
    if (!choice.isRemote && !check.value) startCheck(table)
  }, [isIdle])
}
