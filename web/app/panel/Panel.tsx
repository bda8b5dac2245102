import './Panel.css'
import { focusGrid } from '../data/actions.ts'
import { shownColumns } from '../state/query.ts'
import { useTable } from '../state/table.ts'
import { cursor, panel, selection } from '../state/view.ts'
import { Button, Segments } from '../ui/Button.tsx'
import { Empty } from '../ui/states.tsx'
import { CellDetails } from './CellDetails.tsx'
import { ColumnProfile } from './ColumnProfile.tsx'
import { Guesses } from './Guesses.tsx'
import { RowDetails } from './RowDetails.tsx'

const MODES = ['Cell', 'Row', 'Column'] as const

export function Panel() {
  const isGuessed = useTable().columns.some((column) => column.alternatives)
  const mode = panel.value === 'Guesses' && !isGuessed ? 'Cell' : (panel.value ?? 'Cell')
  const close = () => {
    panel.value = undefined
    focusGrid()
  }
  return (
    <div onKeyDown={(event) => event.key === 'Escape' && close()}>
      <div class="toolbar panel-bar">
        <Segments
          label="Details of"
          options={isGuessed ? [...MODES, 'Guesses'] : MODES}
          value={mode}
          onChange={(chosen) => (panel.value = chosen)}
        />
        <Button icon="close" label="Close the details" onClick={close} />
      </div>
      <Contents mode={mode} />
    </div>
  )
}

function Contents({ mode }: { mode: NonNullable<typeof panel.value> }) {
  const { cell } = selection.value
  if (mode === 'Guesses') return <Guesses />
  if (mode === 'Column') return <ColumnProfile column={cursor.value?.column ?? shownColumns.value[0] ?? 0} />
  if (!cell) return <Empty title="No cell is selected.">Click one to see all of it.</Empty>
  return mode === 'Row' ? (
    <RowDetails row={cell.row} />
  ) : (
    <CellDetails key={`${cell.row}:${cell.shown}`} row={cell.row} column={cell.shown} />
  )
}
