import { useLayoutEffect } from 'preact/hooks'
import { scan } from '../state/scan.ts'
import { offset, pageSize, panel } from '../state/view.ts'
import { lazy } from '../ui/lazy.tsx'
import { Banners } from './Banners.tsx'
import { Grid } from './grid/Grid.tsx'
import { Pager } from './Pager.tsx'
import { Toolbar } from './Toolbar.tsx'

const Panel = lazy(async () => (await import('../panel/Panel.tsx')).Panel)
const Splitter = lazy(async () => (await import('../panel/Splitter.tsx')).Splitter, { isQuiet: true })

export function DataTab() {
  return (
    <>
      <Banners />
      <Browser />
    </>
  )
}

/** The grid and all around it, for the file's rows or a query's result. */
export function Browser() {
  return (
    <>
      <Toolbar />
      <div class="split">
        <div class="split-main">
          <Grid />
        </div>
        {panel.value && (
          <>
            <Splitter />
            <aside class="split-side" aria-label="Details">
              <Panel />
            </aside>
          </>
        )}
      </div>
      <Pager />
      <StayInRange />
    </>
  )
}

/** A link, or a reload of a shorter file, may ask for a page past the last. */
function StayInRange() {
  const { total } = scan.value
  const lastPage = total === undefined ? Infinity : Math.max(0, Math.ceil(total / pageSize.value) - 1) * pageSize.value
  const isPastEnd = offset.value > lastPage
  useLayoutEffect(() => {
    if (isPastEnd) offset.value = lastPage
  }, [isPastEnd])
  return null
}
