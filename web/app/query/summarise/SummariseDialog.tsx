import type { Column } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useTable } from '../../state/table.ts'
import { filter } from '../../state/view.ts'
import { Button, LinkButton } from '../../ui/Button.tsx'
import { Dialog } from '../../ui/Dialog.tsx'
import { Checkbox, Select } from '../../ui/fields.tsx'
import { type Group, isMoment, type Measure, MEASURES, sqlOf, type Summary, UNITS } from './summary.ts'

interface Props {
  /** The column that it was opened for. */
  column?: number
  /** The last summary, to go on from. */
  last?: Summary
  onRun: (summary: Summary) => void
  onClose: () => void
}

const EACH_VALUE = 'each value'

const groupOf = (column: Column): Group => ({ column, unit: isMoment(column) ? 'day' : undefined })

/** An amount is measured, and anything else is grouped by. */
function startingFrom(column?: Column): Omit<Summary, 'filter'> {
  const rows: Measure = { of: 'rows' }
  if (!column) return { groups: [], measures: [rows] }
  if (!/^(double|float|decimal)/.test(column.type)) return { groups: [groupOf(column)], measures: [rows] }
  return { groups: [], measures: [rows, ...(['mean', 'min', 'median', 'max'] as const).map((of) => ({ of, column }))] }
}

export function SummariseDialog({ column, last, onRun, onClose }: Props) {
  const { columns } = useTable()
  const start = column === undefined && last ? last : startingFrom(columns[column ?? -1])
  const [groups, setGroups] = useState(start.groups)
  const [measures, setMeasures] = useState(start.measures)
  const [isFiltered, setFiltered] = useState(true)
  const summary = { groups, measures, filter: isFiltered ? filter.data.value : '' }

  const unused = columns.filter((other) => !groups.some((group) => group.column === other))
  const nextKey = unused.find(({ kind }) => kind === 'text') ?? unused.at(0)
  const amount = columns.find(MEASURES.mean.suits)
  const isEmpty = groups.length + measures.length === 0

  return (
    <Dialog title="Summarise" onClose={onClose}>
      <Choices
        title="Group by"
        noun="column"
        items={groups}
        onChange={setGroups}
        next={nextKey && groupOf(nextKey)}
        edit={(group, change) => <GroupFields group={group} onChange={change} />}
      />
      <Choices
        title="Measure"
        noun="measure"
        items={measures}
        onChange={setMeasures}
        next={amount ? { of: 'mean', column: amount } : { of: 'rows' }}
        edit={(measure, change) => <MeasureFields measure={measure} onChange={change} />}
      />
      {filter.data.value && (
        <Checkbox value={isFiltered} onChange={setFiltered}>
          Only the rows that Data's filter keeps
        </Checkbox>
      )}
      {!isEmpty && (
        <pre class="summary-sql" aria-label="SQL" role="region">
          {sqlOf(summary)}
        </pre>
      )}
      <div class="cluster">
        <Button primary icon="run" disabled={isEmpty} onClick={() => onRun(summary)}>
          Run
        </Button>
        <span class="muted">Its SQL goes into the editor, ready to change.</span>
      </div>
    </Dialog>
  )
}

interface ChoicesProps<T> {
  title: string
  noun: string
  items: T[]
  /** What adding adds. */
  next?: T
  edit: (item: T, change: (item: T) => void) => ComponentChildren
  onChange: (items: T[]) => void
}

function Choices<T>({ title, noun, items, next, edit, onChange }: ChoicesProps<T>) {
  return (
    <section class="summary-choices" aria-label={title}>
      <h3 class="caption">{title}</h3>
      {items.map((item, i) => (
        <div key={i} class="summary-choice">
          {edit(item, (changed) => onChange(items.with(i, changed)))}
          <Button icon="close" label={`Remove the ${noun}`} onClick={() => onChange(items.toSpliced(i, 1))} />
        </div>
      ))}
      {next && <LinkButton onClick={() => onChange([...items, next])}>Add a {noun}</LinkButton>}
    </section>
  )
}

function ColumnSelect(props: { label: string; columns: Column[]; value: Column; onChange: (column: Column) => void }) {
  const { label, columns, value, onChange } = props
  const nameOf = (column: Column) => column.references[0] ?? ''
  const choose = (name: string) => onChange(columns.find((column) => nameOf(column) === name) ?? value)
  return <Select label={label} options={columns.map(nameOf)} value={nameOf(value)} onChange={choose} />
}

function GroupFields({ group, onChange }: { group: Group; onChange: (group: Group) => void }) {
  const { column, unit, width } = group
  return (
    <>
      <ColumnSelect
        label="Column to group by"
        columns={useTable().columns}
        value={column}
        onChange={(chosen) => onChange(groupOf(chosen))}
      />
      {isMoment(column) && (
        <Select
          label="Unit of time"
          options={[...UNITS, EACH_VALUE]}
          value={unit ?? EACH_VALUE}
          onChange={(chosen) => onChange({ column, unit: chosen === EACH_VALUE ? undefined : chosen })}
        />
      )}
      {column.kind === 'number' && (
        <input
          key={column.name}
          class="field"
          type="number"
          min={0}
          step="any"
          aria-label="Width of the bins"
          placeholder="Bin width"
          defaultValue={width}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            onChange({ column, width: valueAsNumber > 0 ? valueAsNumber : undefined })
          }
        />
      )}
    </>
  )
}

function MeasureFields({ measure, onChange }: { measure: Measure; onChange: (measure: Measure) => void }) {
  const { columns } = useTable()
  const suitedTo = (of: Measure['of']) => columns.filter(MEASURES[of].suits)
  const offered = (Object.keys(MEASURES) as Measure['of'][]).filter((of) => of === 'rows' || suitedTo(of).length > 0)
  const choose = (of: Measure['of']) =>
    onChange({ of, column: suitedTo(of).find((column) => column === measure.column) ?? suitedTo(of).at(0) })
  return (
    <>
      <Select label="Measure" options={offered} value={measure.of} onChange={choose} />
      {measure.column && (
        <ColumnSelect
          label="Column to measure"
          columns={suitedTo(measure.of)}
          value={measure.column}
          onChange={(column) => onChange({ ...measure, column })}
        />
      )}
    </>
  )
}
