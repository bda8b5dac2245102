import type { Loss, Report } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { isDamage } from '../state/causes.ts'
import { showRows } from '../state/navigate.ts'
import { useTable } from '../state/table.ts'
import { Section } from '../ui/facts.tsx'
import { formatCount, formatShare, plural } from '../ui/format.ts'
import { Legend } from '../ui/Legend.tsx'
import { sequence, sum } from '../ui/numbers.ts'

const MOST_COLUMNS = 40
const WIDTH = 1000
const LEAST_LOSS = 3

/** A band for each column, from the first row to the last, in which what is lost is red. */
export function Survival({ report: { losses, rows } }: { report: Report }) {
  const { columns, rowCount } = useTable()
  const byColumn = useMemo(() => Map.groupBy(losses, (loss) => loss.column), [losses])
  const shown = (columns.length > MOST_COLUMNS ? [...byColumn.keys()] : sequence(0, columns.length)).slice(
    0,
    MOST_COLUMNS,
  )
  const isAnyUnread = losses.some(({ cause }) => !isDamage(cause))
  const legend = (
    <Legend
      of={[
        ['Saved', 'room-0'],
        ['Lost', 'damage-fill'],
        ...(isAnyUnread ? [['Not readable', 'muted'] as [string, string]] : []),
      ]}
    />
  )
  return (
    <div class="card">
      <Section title="What survives" action={legend}>
        <p class="figure">
          {plural(rows.whole, 'whole row')}
          {rows.partial > 0 && `, ${formatCount(rows.partial)} in part`}
          {rows.lost > 0 && `, ${formatCount(rows.lost)} lost`}.
          {shown.length < columns.length &&
            ` Showing ${shown.length} of ${plural(byColumn.size, 'column')} with losses.`}
        </p>
        <ul class="survival">
          {shown.map((column) => (
            <Band
              key={column}
              column={column}
              name={columns[column]?.name}
              losses={byColumn.get(column) ?? []}
              rowCount={rowCount}
            />
          ))}
          <li class="muted" aria-hidden="true">
            <div class="axis-ends figure">
              <span>Row 1</span>
              <span>{formatCount(rowCount)}</span>
            </div>
          </li>
        </ul>
      </Section>
    </div>
  )
}

function Band({ column, name, losses, rowCount }: { column: number; name?: string; losses: Loss[]; rowCount: number }) {
  const lost = sum(losses.map(({ rows }) => rows[1] - rows[0]))
  const pathOf = (some: Loss[]) =>
    some
      .map(({ rows: [start, end] }) => {
        const width = Math.max(LEAST_LOSS, (WIDTH * (end - start)) / rowCount)
        return `M${Math.min(WIDTH - width, (WIDTH * start) / rowCount)} 0h${width}v1h${-width}z`
      })
      .join('')
  return (
    <li>
      <button
        title={lost > 0 ? 'Show the first lost cell' : undefined}
        onClick={() => showRows(losses[0]?.rows ?? [0, rowCount], column)}
      >
        <span class="clip">{name}</span>
        <svg viewBox={`0 0 ${WIDTH} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={pathOf(losses.filter(({ cause }) => !isDamage(cause)))} />
          <path class="damaged" d={pathOf(losses.filter(({ cause }) => isDamage(cause)))} />
        </svg>
        <span class="figure muted">{formatShare(rowCount - lost, rowCount)}</span>
      </button>
    </li>
  )
}
