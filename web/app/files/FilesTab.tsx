import './FilesTab.css'
import type { Advice } from 'parquet-floorplan'
import { useMemo, useState } from 'preact/hooks'
import { AdviceList } from '../common/AdviceList.tsx'
import { fromMember } from '../source/choices.ts'
import { openChoice } from '../state/document.ts'
import { findings } from '../state/health.ts'
import { selectFile, showInLayout, showRows } from '../state/navigate.ts'
import { useOpened, useRead, useTable } from '../state/table.ts'
import { hasVersions } from '../state/version.ts'
import { inspectedFile, viewSignal } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { Facts, Section } from '../ui/facts.tsx'
import { Checkbox, SearchField, Select } from '../ui/fields.tsx'
import { formatBytes, formatRows, plural } from '../ui/format.ts'
import { ListTable } from '../ui/ListTable.tsx'
import { sum } from '../ui/numbers.ts'
import { Empty, Failed } from '../ui/states.tsx'
import { FOLDER_COLUMNS, LAKE_COLUMNS, STATES } from './fileColumns.tsx'
import { hasTrouble, type Member, membersOf } from './members.ts'

const FINDINGS_SHOWN = 5
const ANY_STATE = 'Any state'
const TOPICS_OF_FOLDERS: Advice['topic'][] = ['small-files', 'piled-up-deletes', 'unused-files']

const search = viewSignal('')
const isTroubledOnly = viewSignal(false)
const wantedState = viewSignal(ANY_STATE)

const stateNameOf = ({ state }: Member) => state && STATES[state].name

function isWanted(member: Member): boolean {
  return (
    member.path.toLowerCase().includes(search.value.toLowerCase()) &&
    (!isTroubledOnly.value || hasTrouble(member)) &&
    (wantedState.value === ANY_STATE || wantedState.value === stateNameOf(member))
  )
}

export function FilesTab() {
  const table = useTable()
  const isLake = hasVersions(table)
  const stored = useRead((table, signal) => (isLake ? table.storedFiles({ signal }) : undefined), [])
  const all = findings.value
  const members = useMemo(() => membersOf(table, stored.value, all), [table, stored.value, all])
  // Only the table's own files can be the inspected one.
  const [otherPath, setOtherPath] = useState<string>()
  const items = members.filter(isWanted)
  const chosen = members.find(({ path }) => path === otherPath) ?? members[inspectedFile.value]
  const states = [...new Set([ANY_STATE, wantedState.value, ...members.flatMap((member) => stateNameOf(member) ?? [])])]

  const select = ({ file, path }: Member) => {
    setOtherPath(file === undefined ? path : undefined)
    if (file !== undefined) selectFile(file)
  }

  return (
    <div class="split">
      <div class="split-main">
        <div class="toolbar">
          <SearchField label="Find a file" value={search.value} onChange={(text) => (search.value = text)} />
          {isLake && (
            <Select
              label="State"
              options={states}
              value={wantedState.value}
              onChange={(name) => (wantedState.value = name)}
            />
          )}
          <Checkbox value={isTroubledOnly.value} onChange={(isOn) => (isTroubledOnly.value = isOn)}>
            {isLake ? 'Only those with findings' : 'Only those that differ or have findings'}
          </Checkbox>
          <span class="muted figure push">
            {plural(items.length, 'file')}, {formatBytes(sum(items.map(({ size }) => size)))}
          </span>
        </div>
        {items.length === 0 ? (
          <Empty title={members.length === 0 ? 'This table has no files.' : 'No file matches.'} />
        ) : (
          <ListTable
            label="Files"
            items={items}
            columns={isLake ? LAKE_COLUMNS : FOLDER_COLUMNS}
            selected={chosen && items.indexOf(chosen)}
            onSelect={select}
          />
        )}
      </div>
      <aside class="split-side" aria-label="File details">
        {chosen && <Details member={chosen} />}
        {stored.error && <Failed error={stored.error} />}
        <FolderAdvice />
      </aside>
    </div>
  )
}

function Details({ member: { path, size, state, info, findings: found } }: { member: Member }) {
  const { choice, table } = useOpened()
  const holdsDeletes = state === 'live' && !info
  return (
    <Section title="File">
      <div class="section-title">{path}</div>
      <Facts
        of={{
          State: holdsDeletes ? 'It lists rows that this version has deleted.' : state && STATES[state].meaning,
          'Rows of the table': info && formatRows(info.rows),
          'Deleted rows': info?.deletedRows,
          Size: state !== 'missing' && plural(size, 'byte'),
          Writer: info?.writer,
          Schema: info && !hasVersions(table) && (info.differences.join('; ') || (!info.unreadable && 'As most files')),
        }}
      />
      {found.slice(0, FINDINGS_SHOWN).map(({ message }) => (
        <p key={message} class="advice">
          {message}
        </p>
      ))}
      <div class="cluster">
        {state !== 'missing' && (info || path.endsWith('.parquet')) && (
          <Button onClick={() => openChoice(fromMember(choice, path))}>Open alone</Button>
        )}
        {info && info.rows[1] > info.rows[0] && <Button onClick={() => showRows(info.rows)}>Show rows</Button>}
        {info && !info.unreadable && <Button onClick={() => showInLayout({})}>Show layout</Button>}
      </div>
    </Section>
  )
}

function FolderAdvice() {
  const { value } = useRead((table, signal) => {
    const readable = table.files.findIndex((file) => !file.unreadable)
    return table.advice({ file: Math.max(0, readable), signal })
  }, [])
  const advice = value?.filter(({ topic }) => TOPICS_OF_FOLDERS.includes(topic))
  if (!advice?.length) return null
  return (
    <Section title="Advice">
      <AdviceList advice={advice} />
    </Section>
  )
}
