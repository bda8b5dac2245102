import type { StoredFile } from 'parquet-floorplan'
import { isDamage, isDamageFinding } from '../state/causes.ts'
import { check } from '../state/health.ts'
import { formatBytes, formatCount, sentenceCase } from '../ui/format.ts'
import type { ListColumn } from '../ui/ListTable.tsx'
import type { Member } from './members.ts'

/** Enough for the end of a UUID and `.snappy.parquet`. */
const KEPT_ENDING = 26

export const STATES: Record<StoredFile['state'], { name: string; tone: string; meaning: string }> = {
  live: { name: 'Live', tone: 'good', meaning: 'This version uses it.' },
  missing: { name: 'Missing', tone: 'damage', meaning: 'This version needs it, and the folder lacks it.' },
  removed: { name: 'Removed', tone: 'plain', meaning: 'An older version or change feed uses it.' },
  later: { name: 'Added later', tone: 'plain', meaning: 'A newer version uses it.' },
  unreferenced: { name: 'Never referenced', tone: 'caution', meaning: 'No version in the log uses it.' },
  unknown: { name: 'Unknown', tone: 'caution', meaning: 'A part of the log that is damaged or newer may use it.' },
}

function pathOf({ path }: Member) {
  const characters = [...path]
  return (
    <span class="file-path" title={path}>
      <span class="clip">{characters.slice(0, -KEPT_ENDING).join('')}</span>
      <span>{characters.slice(-KEPT_ENDING).join('')}</span>
    </span>
  )
}

function healthOf({ info, findings }: Member) {
  const cause = info?.unreadable ?? findings.find(isDamageFinding)?.cause
  if (cause) return <span class={isDamage(cause) ? 'tag tone-damage' : 'tag tone-caution'}>{sentenceCase(cause)}</span>
  if (findings[0]) return <span class="tag tone-caution">{sentenceCase(findings[0].cause)}</span>
  if (info?.differences.length) return <span class="tag tone-caution">Schema drift</span>
  return info && <span class="muted">{check.value?.report ? 'Decodes' : 'Not checked'}</span>
}

const stateOf = ({ state }: Member) =>
  state && <span class={`tag tone-${STATES[state].tone}`}>{STATES[state].name}</span>

const figure = (title: string, width: number, of: (member: Member) => number | undefined): ListColumn<Member> => ({
  title,
  width,
  isFigure: true,
  cell: (member) => {
    const count = of(member)
    return count !== undefined && formatCount(count)
  },
})

const FILE: ListColumn<Member> = { title: 'File', width: 260, cell: pathOf }
const ROWS = figure('Rows', 84, ({ info }) => info && info.rows[1] - info.rows[0])
const SIZE: ListColumn<Member> = { title: 'Size', width: 72, isFigure: true, cell: ({ size }) => formatBytes(size) }
const HEALTH: ListColumn<Member> = { title: 'Health', width: 130, cell: healthOf }

export const FOLDER_COLUMNS: ListColumn<Member>[] = [
  FILE,
  ROWS,
  SIZE,
  figure('Row groups', 86, ({ info }) => info?.rowGroups),
  HEALTH,
  { title: 'Schema differences', width: 240, cell: ({ info }) => info?.differences.join('; ') },
]

export const LAKE_COLUMNS: ListColumn<Member>[] = [
  { ...FILE, width: 320 },
  { title: 'State', width: 132, cell: stateOf },
  ROWS,
  figure('Deleted rows', 96, ({ info }) => info?.deletedRows),
  SIZE,
  HEALTH,
]
