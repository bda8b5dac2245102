import type { GroupBounds, Overview } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { useRead } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { formatShare } from '../ui/format.ts'
import { sum } from '../ui/numbers.ts'
import { Await } from '../ui/states.tsx'

const MOST_HEIGHT = 180
const MOST_ROW_HEIGHT = 12
const WIDTH = 1000
const LEAST_BAR = 6

/** A bar for each row group. A staircase means that filters can skip; a solid block, that they cannot. */
export function BoundsChart({ leaf, overview }: { leaf: number; overview: Overview }) {
  const file = inspectedFile.value
  const answer = useRead((table, signal) => table.bounds({ file, leaf, signal }), [file, leaf, overview])
  return <Await answer={answer}>{(bounds) => <Chart key={leaf} bounds={bounds} />}</Await>
}

function Chart({ bounds }: { bounds: GroupBounds[] }) {
  const [pointed, setPointed] = useState<number>()
  const known = bounds.filter((group) => group !== null)
  if (known.length === 0)
    return <p class="muted">No row group has bounds that can be trusted, so filters on this column skip nothing.</p>

  const height = Math.min(MOST_HEIGHT, bounds.length * MOST_ROW_HEIGHT)
  const thickness = height / bounds.length > 4 ? 0.72 : 1
  const barOf = (group: GroupBounds | undefined, y: number) => {
    const width = Math.max(LEAST_BAR, group ? WIDTH * (group.high - group.low) : 0)
    return group ? `M${Math.min(WIDTH - width, WIDTH * group.low)} ${y}h${width}v${thickness}h${-width}z` : ''
  }
  const lowest = known.reduce((a, b) => (b.low < a.low ? b : a))
  const highest = known.reduce((a, b) => (b.high > a.high ? b : a))
  const covered = sum(bounds.map((group) => (group && lowest.min !== highest.max ? group.high - group.low : 1)))
  const summary = `A row group spans ${formatShare(covered, bounds.length)} of the column's range, on average. The less, the more a filter skips.`
  const group = bounds[pointed ?? -1]

  return (
    <>
      <svg
        class="bounds"
        role="img"
        aria-label={summary}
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
      <p class="muted">{group ? `Row group ${pointed}` : summary}</p>
    </>
  )
}
