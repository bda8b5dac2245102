import type { Finding } from 'parquet-floorplan'
import { useMemo, useState } from 'preact/hooks'
import { isDamageFinding } from '../state/causes.ts'
import { showInLayout, showRows } from '../state/navigate.ts'
import { useTable } from '../state/table.ts'
import { LinkButton } from '../ui/Button.tsx'
import { Section } from '../ui/facts.tsx'
import { formatCount, formatOffsets, formatRows, sentenceCase } from '../ui/format.ts'
import { reportFailure } from '../ui/notices.ts'
import { sum } from '../ui/numbers.ts'

const FIRST_SHOWN = 5
const SEVERITIES = ['error', 'warning', 'note']

export function Findings({ findings, isComplete }: { findings: Finding[]; isComplete: boolean }) {
  const kinds = useMemo(() => {
    const worstFirst = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    return [...Map.groupBy(worstFirst, ({ cause, severity }) => `${cause} ${severity}`)]
  }, [findings])
  return (
    <div class="card">
      <Section title="Findings">
        {findings.length === 0 && (
          <p class="muted">{isComplete ? 'None.' : 'None so far: opening reads only the head and the footer.'}</p>
        )}
        {kinds.map(([kind, ofKind]) => (
          <FindingGroup key={kind} findings={ofKind} />
        ))}
      </Section>
    </div>
  )
}

/** Findings of one cause and severity. Advice that they share is given once. */
function FindingGroup({ findings }: { findings: Finding[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN)
  const [first] = findings
  if (!first) return null
  const tone = isDamageFinding(first) ? 'damage' : first.severity === 'note' ? 'plain' : 'caution'
  const count = sum(findings.map((finding) => finding.count ?? 1))
  const advice = new Set(findings.slice(0, shown).flatMap((finding) => finding.advice ?? []))
  return (
    <article class={`finding stack tone-${tone}`}>
      <div class="cluster">
        <h3>{sentenceCase(first.cause)}</h3>
        <span class="tag">{count > 1 ? `${formatCount(count)} ${first.severity}s` : first.severity}</span>
      </div>
      {findings.slice(0, shown).map((finding, i) => (
        <div key={i}>
          <p>{finding.message}</p>
          <Links finding={finding} />
        </div>
      ))}
      {findings.length > shown && (
        <LinkButton onClick={() => setShown(shown * 10)}>
          Show more ({formatCount(findings.length - shown)} left)
        </LinkButton>
      )}
      {[...advice].map((text) => (
        <p key={text} class="finding-advice">
          {text}
        </p>
      ))}
    </article>
  )
}

function Links({ finding }: { finding: Finding }) {
  const table = useTable()
  const { file: path, rowGroup, leaf, page, column, start, end = start, rows } = finding
  // A log's files have no layout to show.
  const file = path === undefined ? 0 : table.files.findIndex((other) => other.path === path)
  const place = [
    path,
    rowGroup !== undefined && `Row group ${rowGroup}`,
    column,
    page !== undefined && `page ${page}`,
  ].filter(Boolean)
  const columnOfLeaf = async () =>
    leaf === undefined ? undefined : (await table.overview({ file })).schema.find((node) => node.leaf === leaf)?.column
  return (
    <div class="finding-place figure">
      {place.length > 0 && <span class="muted">{place.join(' › ')}</span>}
      {start !== undefined && end !== undefined && table.files[file] && !table.files[file].unreadable && (
        <LinkButton onClick={() => showInLayout({ rowGroup, leaf, page, bytes: [start, end] }, file)}>
          {end > start + 1 ? 'Bytes' : 'Byte'} {formatOffsets([start, end])}
        </LinkButton>
      )}
      {rows && rows[1] > rows[0] && (
        <LinkButton onClick={() => void columnOfLeaf().then((position) => showRows(rows, position), reportFailure)}>
          Rows {formatRows(rows)}
        </LinkButton>
      )}
    </div>
  )
}
