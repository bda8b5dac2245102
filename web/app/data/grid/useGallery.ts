import type { Range } from 'parquet-floorplan'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import { useTable } from '../../state/table.ts'
import { useAsync } from '../../ui/useAsync.ts'
import type { Gallery } from '../values/gallery.ts'
import { type DrawnColumn, rowHeight } from './drawn.ts'
import type { Page } from './pages.ts'

/**
 * Has the cells in view depicted, where their columns may hold pictures and the like. It gives nothing while its code
 * is on its way, and null if that cannot be had.
 */
export function useGallery(page: Page | undefined, columns: DrawnColumn[], inView: Range): Gallery | null | undefined {
  const table = useTable()
  const depicted = columns.filter(({ depicts, position }) => depicts && page?.cells.has(position))
  const isWanted = columns.some(({ depicts }) => depicts)
  const { value: code, error } = useAsync(() => (isWanted ? import('../values/gallery.ts') : undefined), [isWanted])
  const gallery = useMemo(() => code && new code.Gallery(table, rowHeight.value), [code, table, rowHeight.value])
  useLayoutEffect(() => () => gallery?.close(), [gallery])
  useLayoutEffect(
    () => gallery?.show(depicted, page?.rowNumbers.slice(...inView) ?? []),
    [gallery, page, columns, ...inView],
  )
  return error ? null : gallery
}
