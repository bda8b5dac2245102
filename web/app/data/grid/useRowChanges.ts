import type { Difference, RowChange } from 'parquet-floorplan'
import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { useAsync } from '../../ui/useAsync.ts'
import type { Page } from './pages.ts'

/** Set around a grid that shows a comparison's changes. */
export const DifferenceContext = createContext<Difference | undefined>(undefined)

/** How each row of the page has changed, in such a grid. */
export function useRowChanges(page: Page | undefined): RowChange[] | undefined {
  const difference = useContext(DifferenceContext)
  return useAsync(
    (signal) => page && difference?.describeRows(page.rowNumbers, { signal }),
    [difference, difference && page?.rowNumbers.join()],
  ).value
}
