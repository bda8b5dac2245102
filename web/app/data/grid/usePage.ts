import { computed, signal } from '@preact/signals'
import type { Progress } from 'parquet-floorplan'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { gridColumnsOf } from '../../state/columns.ts'
import { match, shown, sortKeys, sortOrder } from '../../state/query.ts'
import { scan, scanProgress } from '../../state/scan.ts'
import { useRead } from '../../state/table.ts'
import { gridComputed, hasShownRows, isNarrowed, offset, pageSize, zoneChoice } from '../../state/view.ts'
import { type Async, pause, useAsync } from '../../ui/useAsync.ts'
import { type Page, Pages } from './pages.ts'
import { fitWidths } from './widths.ts'

const EARLY_ROWS_PAUSE_MS = 200

/** Set while the page in view is slow enough to tell of it, as under a sort. */
export const pageProgress = signal<Progress>()

const currentPages = gridComputed((grid) => {
  const table = shown[grid].value?.table
  const query = { ...match[grid].value, sort: sortOrder[grid].value, limit: pageSize[grid].value }
  return table && new Pages(table, query, zoneChoice.value)
})

/** How many of the page's rows a running scan has found, if too few to fill it. A sort must see them all first. */
const foundSoFar = computed(() => {
  const found = (scanProgress.value?.matches ?? 0) - offset.value
  return scan.value.stop && sortKeys.value.length === 0 && found < pageSize.value ? Math.max(0, found) : 0
})

/** The matches found so far, for a page that takes a long scan to fill. */
function useEarlyRows(pages: Pages | undefined, start: number, columns: number[]): Page | undefined {
  const limit = pages?.peek(start) ? 0 : foundSoFar.value
  const last = useRef<{ pages?: Pages; start?: number; page?: Page }>({})
  const { value: page } = useAsync(
    async (signal) => {
      if (limit === 0) return
      await pause(last.current.pages === pages ? 0 : EARLY_ROWS_PAUSE_MS, signal)
      return pages?.read({ offset: start, columns, limit }, { signal })
    },
    [pages, start, limit, columns.join()],
  )
  if (page) last.current = { pages, start, page }
  return last.current.pages === pages && last.current.start === start ? last.current.page : undefined
}

/** The page in view with at least some of `columns`, and never a page of another query. The next one is fetched ahead. */
export function usePage(columns: number[]): Async<Page> {
  const [pages, start, size] = [currentPages.value, offset.value, pageSize.value]
  const isPaused = columns.length === 0 || scan.value.resume !== undefined
  const { value: loaded, error } = useRead(
    async (table, signal) => {
      const onProgress = (progress: Progress) => {
        if (!signal.aborted) pageProgress.value = progress
      }
      pageProgress.value = undefined
      const page = isPaused ? undefined : await pages?.load(start, columns, { signal, onProgress })
      if (page && !signal.aborted) fitWidths(gridColumnsOf(table), page)
      return page
    },
    [pages, start, columns.join(), isPaused],
  )

  // Rows that a query has scattered may cost most of a remote file, which is too much to fetch on the off chance.
  const isCostly = shown.value?.choice.isRemote && (isNarrowed.value || sortKeys.value.length > 0)
  const hasNext = !isCostly && loaded?.rowNumbers.length === size
  // A failure here is met again, and shown, if the page is turned.
  useAsync(
    (signal) => (hasNext ? pause(0, signal).then(() => pages?.load(start + size, columns, { signal })) : undefined),
    [loaded],
  )

  useLayoutEffect(() => {
    if (!loaded && !error) return
    hasShownRows.value = true
    pageProgress.value = undefined
  }, [loaded, error])

  const early = useEarlyRows(pages, start, columns)
  return { value: pages?.peek(start) ?? early, error }
}
