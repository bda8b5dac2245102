import './Distribution.css'
import type { Profile } from 'parquet-floorplan'
import { formatShare, plural } from '../ui/format.ts'
import { addFilter } from './actions.ts'

const MOST_SEGMENTS = 6

export const describeBin = ({ min, max }: Profile['histogram'][number]) =>
  min === undefined ? 'No values' : min === max ? min : `${min} to ${max ?? ''}`

/** A histogram, or else the most common values side by side. A click on a bar filters. */
export function Distribution({ profile, prefix = '' }: { profile?: Profile; prefix?: string }) {
  if (!profile) return <div class="distribution" aria-hidden="true" />
  const { histogram, top, count, nulls } = profile
  const tallest = Math.max(1, ...histogram.map((bin) => bin.count))
  const titleOf = (label: string, rows: number) =>
    `${label}\n${plural(rows, 'row')}, ${formatShare(rows, count + nulls)}`
  const filterBy = (clause?: string) => (clause ? () => addFilter(clause) : undefined)

  return (
    <div class="distribution" aria-hidden="true">
      {histogram.length > 0 ? (
        histogram.map((bin, i) => (
          <span
            key={i}
            class="bin"
            style={{ '--height': bin.count > 0 ? `max(1.5px, ${(100 * bin.count) / tallest}%)` : '0px' }}
            title={titleOf(prefix + describeBin(bin), bin.count)}
            onClick={filterBy(bin.filter)}
          />
        ))
      ) : (
        <div
          class="segments-of-values"
          title={`${profile.exact.distinct ? '' : 'About '}${plural(profile.distinct, 'distinct value')}`}
        >
          {top.slice(0, MOST_SEGMENTS).map(({ value, count: rows, filter }, i) => (
            <span
              key={i}
              style={{ width: `${(100 * rows) / count}%` }}
              title={titleOf(value, rows)}
              onClick={filterBy(filter)}
            />
          ))}
        </div>
      )}
      {nulls > 0 && (
        <span
          class="bin nulls"
          style={{
            '--height': `max(1.5px, ${(100 * nulls) / Math.max(nulls, histogram.length > 0 ? tallest : count)}%)`,
          }}
          title={titleOf('null', nulls)}
        />
      )}
    </div>
  )
}
