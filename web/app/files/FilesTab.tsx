import type { FileInfo, Finding } from 'parquet-floorplan'
import { useMemo, useState } from 'preact/hooks'
import { AdviceList } from '../common/AdviceList.tsx'
import { fromMember } from '../source/choices.ts'
import { isDamage, isDamageFinding } from '../state/causes.ts'
import { openChoice } from '../state/document.ts'
import { check, findings } from '../state/health.ts'
import { selectFile, showInLayout, showRows } from '../state/navigate.ts'
import { useOpened, useRead } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { Facts, Section } from '../ui/facts.tsx'
import { Checkbox, SearchField } from '../ui/fields.tsx'
import { formatBytes, formatCount, formatRows, plural, sentenceCase } from '../ui/format.ts'
import { type ListColumn, ListTable } from '../ui/ListTable.tsx'
import { Empty } from '../ui/states.tsx'

const FINDINGS_SHOWN = 5

interface Member extends FileInfo {
  position: number
  findings: Finding[]
}

const hasTrouble = (file: Member) => !!file.unreadable || file.differences.length > 0 || file.findings.length > 0

function healthOf({ unreadable, findings: found, differences }: Member) {
  const cause = unreadable ?? found.find(isDamageFinding)?.cause
  if (cause) return <span class={isDamage(cause) ? 'tag tone-damage' : 'tag tone-caution'}>{sentenceCase(cause)}</span>
  if (found[0]) return <span class="tag tone-caution">{sentenceCase(found[0].cause)}</span>
  if (differences.length > 0) return <span class="tag tone-caution">Schema drift</span>
  return <span class="muted">{check.value?.report ? 'Decodes' : 'Not checked'}</span>
}

const COLUMNS: ListColumn<Member>[] = [
  { title: 'File', width: 260, cell: ({ path }) => <span title={path}>{path}</span> },
  { title: 'Rows', width: 84, isFigure: true, cell: ({ rows }) => formatCount(rows[1] - rows[0]) },
  { title: 'Size', width: 72, isFigure: true, cell: ({ size }) => formatBytes(size) },
  { title: 'Row groups', width: 86, isFigure: true, cell: ({ rowGroups }) => formatCount(rowGroups) },
  { title: 'Health', width: 130, cell: healthOf },
  { title: 'Schema differences', width: 240, cell: ({ differences }) => differences.join('; ') },
]

export function FilesTab() {
  const { table } = useOpened()
  const [search, setSearch] = useState('')
  const [isTroubledOnly, setTroubledOnly] = useState(false)
  const all = findings.value
  const members = useMemo(() => {
    const byFile = Map.groupBy(all, (finding) => finding.file)
    return table.files.map((file, position) => ({ ...file, position, findings: byFile.get(file.path) ?? [] }))
  }, [table, all])
  const items = members.filter(
    (file) => file.path.toLowerCase().includes(search.toLowerCase()) && (!isTroubledOnly || hasTrouble(file)),
  )
  const chosen = members[inspectedFile.value]

  return (
    <div class="split">
      <div class="split-main">
        <div class="toolbar">
          <SearchField label="Find a file" value={search} onChange={setSearch} />
          <Checkbox value={isTroubledOnly} onChange={setTroubledOnly}>
            Only those that differ or have findings
          </Checkbox>
          <span class="muted figure push">{plural(items.length, 'file')}</span>
        </div>
        {items.length === 0 ? (
          <Empty title="No file matches." />
        ) : (
          <ListTable
            label="Files"
            items={items}
            columns={COLUMNS}
            selected={chosen && items.indexOf(chosen)}
            onSelect={({ position }) => selectFile(position)}
          />
        )}
      </div>
      <aside class="split-side" aria-label="File details">
        {chosen && <Details file={chosen} />}
        <FolderAdvice />
      </aside>
    </div>
  )
}

function Details({ file }: { file: Member }) {
  const { choice } = useOpened()
  const { path, rows, unreadable, differences } = file
  return (
    <Section title="File">
      <div class="section-title">{path}</div>
      <Facts
        of={{
          'Rows of the table': formatRows(rows),
          Size: plural(file.size, 'byte'),
          Writer: file.writer,
          Schema: differences.join('; ') || (!unreadable && 'As most files'),
        }}
      />
      {file.findings.slice(0, FINDINGS_SHOWN).map(({ message }) => (
        <p key={message} class="advice">
          {message}
        </p>
      ))}
      <div class="cluster">
        <Button onClick={() => openChoice(fromMember(choice, path))}>Open alone</Button>
        {rows[1] > rows[0] && <Button onClick={() => showRows(rows)}>Show rows</Button>}
        {!unreadable && <Button onClick={() => showInLayout({})}>Show layout</Button>}
      </div>
    </Section>
  )
}

function FolderAdvice() {
  const { value } = useRead(
    (table, signal) =>
      table.advice({
        file: Math.max(
          0,
          table.files.findIndex((file) => !file.unreadable),
        ),
        signal,
      }),
    [],
  )
  const advice = value?.filter(({ topic }) => topic === 'small-files')
  if (!advice?.length) return null
  return (
    <Section title="Advice">
      <AdviceList advice={advice} />
    </Section>
  )
}
