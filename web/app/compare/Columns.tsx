import type { ColumnComparison, ColumnStorage } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { Section } from '../ui/facts.tsx'
import { formatBytes, formatCount } from '../ui/format.ts'
import { Swatch } from '../ui/Legend.tsx'
import { type ListColumn, ListTable } from '../ui/ListTable.tsx'
import { formatSizeChange } from '../ui/sizeChange.ts'
import { colourAt, Plans } from './Plans.tsx'
import { type Pair, pairing, rowsRun } from './run.ts'

type Item = ColumnComparison & { index: number; changedCells?: number }

const TONES = { same: '', added: 'tone-good', removed: 'tone-caution', retyped: 'tone-accent' }

const reasonsOf = ({ reasons }: Item) => reasons.map(({ text }) => text).join('; ')
const sizeOf = (side: ColumnStorage | null) => side && formatBytes(side.bytes)

function typeOf({ change, before, after }: Item) {
  const text = change === 'retyped' ? `${before?.type} → ${after?.type}` : (before ?? after)?.type
  return (
    <span title={text}>
      {change !== 'same' && <span class={`tag ${TONES[change]}`}>{change}</span>} <span class="muted">{text}</span>
    </span>
  )
}

const NAME: ListColumn<Item> = {
  title: 'Column',
  width: 140,
  cell: ({ name, index }) => (
    <span title={name}>
      <Swatch colour={colourAt(index)} /> {name}
    </span>
  ),
}
const CELLS: ListColumn<Item> = {
  title: 'Changed cells',
  width: 108,
  isFigure: true,
  cell: ({ changedCells }) => (changedCells ? formatCount(changedCells) : ''),
}
const SIZES: ListColumn<Item>[] = [
  { title: 'Before', width: 72, isFigure: true, isOptional: true, cell: ({ before }) => sizeOf(before) },
  { title: 'After', width: 72, isFigure: true, isOptional: true, cell: ({ after }) => sizeOf(after) },
  {
    title: 'Difference',
    width: 140,
    isFigure: true,
    cell: ({ before, after }) => formatSizeChange(before?.bytes ?? 0, after?.bytes ?? 0),
  },
]
const CAUSES: ListColumn<Item>[] = [
  { title: 'Type', width: 190, cell: typeOf },
  { title: 'Likely reason', width: 330, cell: (item) => <span title={reasonsOf(item)}>{reasonsOf(item)}</span> },
]

/** The two floor plans, and below them what has become of each column. */
export function Columns({ tables, columns }: { tables: Pair; columns: ColumnComparison[] }) {
  const [selected, setSelected] = useState<number>()
  const counted = rowsRun.value?.state === 'done' && pairing.value.key.length > 0 && rowsRun.value.difference.columns
  const items = (counted || columns).map((column, index): Item => ({ ...column, index }))
  const toggle = (index?: number) => setSelected(index === selected ? undefined : index)
  const chosen = selected === undefined ? undefined : items[selected]
  return (
    <div class="sheet stack compared-columns">
      <Plans tables={tables} columns={columns} selected={selected} onSelect={toggle} />
      <div class="card">
        <Section title="Columns, by their change in size">
          <ListTable
            label="Columns"
            items={items}
            selected={selected}
            onSelect={({ index }) => toggle(index)}
            columns={[NAME, ...SIZES, ...(counted ? [CELLS] : []), ...CAUSES]}
          />
          {chosen && <Details column={chosen} />}
        </Section>
      </div>
    </div>
  )
}

function describe(side: ColumnStorage | null): string {
  if (!side) return 'absent'
  const nulls = side.nulls === null ? [] : [`${formatCount(side.nulls)} null`]
  return [side.type, formatBytes(side.bytes), ...side.codecs, ...side.encodings, ...nulls].join(' · ')
}

function Details({ column }: { column: Item }) {
  return (
    <dl class="settings compared-details" aria-label={column.name}>
      <dt>Before</dt>
      <dd>{describe(column.before)}</dd>
      <dt>After</dt>
      <dd>{describe(column.after)}</dd>
      {column.reasons.length > 0 && (
        <>
          <dt>Likely reason</dt>
          <dd>{reasonsOf(column)}</dd>
        </>
      )}
    </dl>
  )
}
