import type { Profile } from 'parquet-floorplan'
import { cellText, labelledText } from '../common/cellText.tsx'
import { addFilter } from '../data/actions.ts'
import { describeBin, Distribution } from '../data/Distribution.tsx'
import { asShown, loadProfile } from '../data/profiles.ts'
import { match } from '../state/query.ts'
import { useColumns, useRead } from '../state/table.ts'
import { isNarrowed } from '../state/view.ts'
import { Bars, Facts, Section } from '../ui/facts.tsx'
import { Fold } from '../ui/Fold.tsx'
import { formatCount, formatShare } from '../ui/format.ts'
import { clamp } from '../ui/numbers.ts'
import { Await } from '../ui/states.tsx'

const LONGEST_BOUND = 200
const FIGURE_DIGITS = 10
const SUM_DIGITS = 15

export function ColumnProfile({ column }: { column: number }) {
  const described = useColumns()[column]
  const answer = useRead((table, signal) => loadProfile(table, column, signal), [column, match.value])
  return (
    <div class="profile">
      <Section title={isNarrowed.value ? 'Profile of the rows that match' : 'Profile of all rows'}>
        <div>
          <div class="section-title">{described?.name}</div>
          <div class="muted">{described?.type}</div>
        </div>
      </Section>
      <Await answer={answer}>
        {(profile) => <Figures profile={asShown(profile, described)} labels={described?.labels} />}
      </Await>
    </div>
  )
}

const exactness = (isExact: boolean) => (
  <span class={isExact ? 'tag' : 'tag tone-caution'}>{isExact ? 'exact' : 'estimated'}</span>
)

const bound = (text: string | null) =>
  text !== null && (
    <span class="mono">{cellText(text.length > LONGEST_BOUND ? { preview: text.slice(0, LONGEST_BOUND) } : text)}</span>
  )

/** A large mean keeps its whole part and a little more, or rounding could take it past a bound. */
const meanDigits = (mean: number) => clamp(Math.ceil(Math.log10(Math.abs(mean))) + 4, FIGURE_DIGITS, 17)

/** A double has fewer digits than a wide integer or decimal, so near a bound it could seem to lie beyond it. */
const meanText = (mean: number, { min, max }: Profile) =>
  mean <= Number(min) ? min : mean >= Number(max) ? max : figure(mean, meanDigits(mean))

/** The last digits of a double that has been computed are noise. */
const figure = (number: number, digits = FIGURE_DIGITS) => String(Number(number.toPrecision(digits)))

const barOf = (label: string, { count, filter }: { count: number; filter?: string }, labels?: string[]) => ({
  label: <span class="mono">{labelledText(label, labels)}</span>,
  amount: count,
  figure: formatCount(count),
  onClick: filter ? () => addFilter(filter) : undefined,
})

function Figures({ profile, labels }: { profile: Profile; labels?: string[] }) {
  const { count, nulls, lost, min, max, mean, sum, stddev, quartiles, lengths, distinct, histogram, top, exact } =
    profile
  const bins = histogram.filter((bin) => bin.count > 0)
  return (
    <>
      <Section title="Figures">
        <Facts
          of={{
            Values: count,
            Nulls: `${formatCount(nulls)} (${formatShare(nulls, count + nulls)})`,
            Lost: lost > 0 && lost,
            Min: bound(min),
            Max: bound(max),
            Mean: mean !== null && <span class="mono">{meanText(mean, profile)}</span>,
            Sum: sum !== null && <span class="mono">{figure(sum, SUM_DIGITS)}</span>,
            'Std. deviation': stddev !== null && <span class="mono">{figure(stddev)}</span>,
            Quartiles: quartiles !== null && (
              <>
                <span class="mono">{quartiles.map((number) => figure(number)).join(' · ')}</span>{' '}
                {!exact.quartiles && exactness(false)}
              </>
            ),
            Length:
              lengths !== null &&
              `${formatCount(lengths.min)} to ${formatCount(lengths.max)}, mean ${figure(lengths.mean, 4)}`,
            Distinct: (
              <>
                {formatCount(distinct)} {!exact.distinct && exactness(false)}
              </>
            ),
          }}
        />
      </Section>
      {bins.length > 0 && (
        <Section title="Histogram" action={exactness(true)}>
          <Distribution profile={{ ...profile, nulls: 0 }} />
          <div class="axis-ends mono muted">
            <span class="clip">{bins[0]?.min}</span>
            <span class="clip">{bins.at(-1)?.max}</span>
          </div>
          <Fold summary="As a list">{() => <Bars items={bins.map((bin) => barOf(describeBin(bin), bin))} />}</Fold>
        </Section>
      )}
      {count > 0 && (
        <Section title="Most common" action={top.length > 0 && exactness(true)}>
          <Bars items={top.map((entry) => barOf(entry.value, entry, labels))} />
          {!exact.top && (
            <p class="muted">
              {top.length > 0 ? 'The other' : 'The'} values are too many, and too evenly spread, to rank.
            </p>
          )}
        </Section>
      )}
    </>
  )
}
