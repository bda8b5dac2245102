import './Toolbar.css'
import { useEffect, useState } from 'preact/hooks'
import { requery } from '../state/navigate.ts'
import { arrangedColumns, shownColumns, sortKeys } from '../state/query.ts'
import { useColumns } from '../state/table.ts'
import { panel, search, searchedColumn } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { SearchField } from '../ui/fields.tsx'
import { formatCount } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
import { lazyDialog } from '../ui/lazy.tsx'
import { below, type Point } from '../ui/point.ts'
import { leaveOnEscape, sortBy } from './actions.ts'
import { FilterBox } from './filter/FilterBox.tsx'

const ColumnPicker = lazyDialog(async () => (await import('./ColumnPicker.tsx')).ColumnPicker)
const ExportDialog = lazyDialog(async () => (await import('../export/ExportDialog.tsx')).ExportDialog)

const TYPING_PAUSE_MS = 220

export function Toolbar() {
  const total = arrangedColumns.value.length
  const shown = shownColumns.value.length
  const [pickerAt, setPickerAt] = useState<Point>()
  const [isExporting, setExporting] = useState(false)
  return (
    <div class="toolbar data-toolbar" onKeyDown={leaveOnEscape}>
      <FilterBox />
      <SearchBox />
      <UnseenSortKeys />
      <Button icon="columns" shortcut="c" onClick={(event) => setPickerAt(below(event.currentTarget))}>
        <span class="wide-only">
          Columns{shown < total && <span class="muted figure"> {`${formatCount(shown)}/${formatCount(total)}`}</span>}
        </span>
      </Button>
      <Button icon="download" shortcut="e" onClick={() => setExporting(true)}>
        <span class="wide-only">Export</span>
      </Button>
      <Button
        icon="panel"
        shortcut="i"
        pressed={!!panel.value}
        onClick={() => (panel.value = panel.value ? undefined : 'Cell')}
      >
        <span class="wide-only">Details</span>
      </Button>

      {pickerAt && <ColumnPicker at={pickerAt} onClose={() => setPickerAt(undefined)} />}
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </div>
  )
}

/** The keys of the sort that no header shows. */
function UnseenSortKeys() {
  const columns = useColumns()
  const unseen = sortKeys.value.filter(({ column }) => !shownColumns.value.includes(column))
  return (
    <>
      {unseen.map(({ column, descending }) => (
        <button key={column} class="tag" title="Stop sorting by it" onClick={() => sortBy(column, undefined, true)}>
          <span class="clip">
            Sorted by {columns[column]?.name}, {descending ? 'descending' : 'ascending'}
          </span>
          <Icon name="close" />
        </button>
      ))}
    </>
  )
}

function SearchBox() {
  const applied = search.value
  const [typed, setTyped] = useState(applied)
  const only = useColumns()[searchedColumn.value ?? -1]

  useEffect(() => setTyped(applied), [applied])
  useEffect(() => {
    if (typed === search.value) return
    const timer = setTimeout(() => requery(() => (search.value = typed)), TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])

  return (
    <div class="search-box">
      <SearchField label="Search" value={typed} onChange={setTyped} />
      {only && (
        <button
          class="tag"
          title="Search every column shown"
          onClick={() => requery(() => (searchedColumn.value = undefined))}
        >
          <span class="clip">in {only.name}</span>
          <Icon name="close" />
        </button>
      )}
    </div>
  )
}
