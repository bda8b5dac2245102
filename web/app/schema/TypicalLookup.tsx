import type { Lookup, SchemaNode } from 'parquet-floorplan'
import { cellText } from '../common/cellText.tsx'
import { OnRequest } from '../common/OnRequest.tsx'
import { statisticsAreWrong } from '../state/health.ts'
import { useRead } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { formatCount, plural } from '../ui/format.ts'
import { Await } from '../ui/states.tsx'

const LONGEST_FILTER = 80

interface Props {
  leaf: number
  node: SchemaNode
  rowGroups: number
}

/** How many row groups a filter for one of the column's values reads, found by trying some. */
export function TypicalLookup(props: Props) {
  if (props.node.maxRepetitionLevel > 0) return <p>A filter on the values in a list or a map reads every row group.</p>
  return (
    <OnRequest label="Try a few filters (fetches some pages and indexes)">
      <Trial {...props} />
    </OnRequest>
  )
}

function Trial({ leaf, rowGroups }: Props) {
  const file = inspectedFile.value
  const answer = useRead(
    (table, signal) => table.lookups({ file, leaf, signal }),
    [file, leaf, statisticsAreWrong.value],
  )
  return <Await answer={answer}>{(lookups) => <Outcome lookups={lookups} rowGroups={rowGroups} />}</Await>
}

function Outcome({ lookups, rowGroups }: { lookups: Lookup[]; rowGroups: number }) {
  const typical = lookups[lookups.length >> 1]
  if (!typical) return <p class="muted">It has no value that a filter could name.</p>
  const { filter, rowGroupsRead } = typical
  const [fewest = 0, most = 0] = [lookups[0]?.rowGroupsRead, lookups.at(-1)?.rowGroupsRead]
  return (
    <p class="lookup">
      A typical filter,{' '}
      <code>{cellText(filter.length > LONGEST_FILTER ? { preview: filter.slice(0, LONGEST_FILTER) } : filter)}</code>,
      reads{' '}
      <strong>
        {formatCount(rowGroupsRead)} of {plural(rowGroups, 'row group')}
      </strong>
      .{' '}
      <span class="muted">
        {plural(lookups.length, 'value')} tried, with any Bloom filters and dictionaries
        {most > fewest && `: from ${formatCount(fewest)} to ${formatCount(most)}`}.
      </span>
    </p>
  )
}
