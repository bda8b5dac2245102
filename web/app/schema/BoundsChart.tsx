import type { GroupBounds, Overview } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { statisticsAreWrong } from '../state/health.ts'
import { useRead } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { plural } from '../ui/format.ts'
import { Await } from '../ui/states.tsx'

const MOST_HEIGHT = 180
const MOST_ROW_HEIGHT = 12
const WIDTH = 1000
const LEAST_BAR = 6

/** A bar for each row group. Where they form a staircase, bounds alone let a filter skip most of them. */
export function BoundsChart({ leaf, overview }: { leaf: number; overview: Overview }) {
  const file = inspectedFile.value
  const answer = useRead(
    (table, signal) => table.bounds({ file, leaf, signal }),
    [file, leaf, overview, statisticsAreWrong.value],
  )
  return <Await answer={answer}>{(bounds) => <Chart key={leaf} bounds={bounds} />}</Await>
}

function Chart({ bounds }: { bounds: GroupBounds[] }) {
  const [pointed, setPointed] = useState<number>()
  const known = bounds.filter((group) => group !== null)
  if (known.length === 0) return <p class="muted">No row group has bounds that can be trusted.</p>

  const height = Math.min(MOST_HEIGHT, bounds.length * MOST_ROW_HEIGHT)
  const thickness = height / bounds.length > 4 ? 0.72 : 1
  const barOf = (group: GroupBounds | undefined, y: number) => {
    const width = Math.max(LEAST_BAR, group ? WIDTH * (group.high - group.low) : 0)
    return group ? `M${Math.min(WIDTH - width, WIDTH * group.low)} ${y}h${width}v${thickness}h${-width}z` : ''
  }
  const lowest = known.reduce((a, b) => (b.low < a.low ? b : a))
  const highest = known.reduce((a, b) => (b.high > a.high ? b : a))
  const unbounded = bounds.length - known.length
  const note =
    unbounded > 0
      ? `${plural(unbounded, 'row group')} without bounds, which the axis leaves out.`
      : 'A bar for each row group.'
  const group = bounds[pointed ?? -1]

  return (
    <>
      <svg
        class="bounds"
        role="img"
        aria-label={`The range of each row group, within ${lowest.min} to ${highest.max}`}
        viewBox={`0 0 ${WIDTH} ${bounds.length}`}
        preserveAspectRatio="none"
        height={height}
        onPointerMove={({ clientY, currentTarget }) =>
          setPointed(Math.floor(((clientY - currentTarget.getBoundingClientRect().top) * bounds.length) / height))
        }
        onPointerLeave={() => setPointed(undefined)}
      >
        <path d={bounds.map(barOf).join('')} />
        {pointed !== undefined && <path class="pointed" d={barOf(group, pointed)} />}
      </svg>
      <div class="axis-ends mono muted">
        <span class="clip">{(group ?? lowest).min}</span>
        <span class="clip">{(group ?? highest).max}</span>
      </div>
      <p class="muted">{group ? `Row group ${pointed}` : note}</p>
    </>
  )
}
