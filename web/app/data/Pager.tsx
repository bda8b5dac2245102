import './Pager.css'
import { batch } from '@preact/signals'
import { moveCursor } from '../state/navigate.ts'
import { shownColumns } from '../state/query.ts'
import { scan, scanProgress } from '../state/scan.ts'
import { anchor, cursor, isNarrowed, offset, PAGE_SIZES, pageSize, selection, showsResult, tab } from '../state/view.ts'
import { Button, LinkButton } from '../ui/Button.tsx'
import { GoTo, Select } from '../ui/fields.tsx'
import { formatCount, formatRows } from '../ui/format.ts'
import { focusGrid, leaveOnEscape } from './actions.ts'
import { BytesFetched, ScanStatus } from './ScanStatus.tsx'

/** Shows the page that holds a position. The cursor keeps its column, and goes to the page's first row. */
function turnTo(index: number, size = pageSize.value): void {
  batch(() => {
    pageSize.value = size
    offset.value = index - (index % size)
    anchor.value = undefined
    cursor.value &&= { ...cursor.value, index: cursor.value.index < 0 ? -1 : offset.value }
    if (selection.value.cell && cursor.value?.index === -1) selection.value = {}
  })
}

export function Pager() {
  const { total, error } = scan.value
  const known = total ?? scanProgress.value?.matches ?? 0
  const [start, size] = [offset.value, pageSize.value]
  const isLast = start + size >= known
  const goToRow = (row: number) => {
    moveCursor({ index: row - 1, column: cursor.value?.column ?? shownColumns.value[0] ?? 0 })
    focusGrid()
  }

  return (
    <div class="pager">
      <div class="pager-status figure">
        {!error && (
          <span>
            {known > start
              ? `${known > start + 1 ? 'Rows' : 'Row'} ${formatRows([start, Math.min(known, start + size)])} of `
              : ''}
            <strong>{formatCount(known)}</strong>
            {known > start ? '' : ' rows'}
            {total === undefined && ' so far'}
          </span>
        )}
        <ScanStatus />
        <BytesFetched />
        {selection.value.cell && !showsResult.value && (
          <LinkButton onClick={() => (tab.value = 'Layout')}>Show cell in layout</LinkButton>
        )}
      </div>
      <nav class="pager-controls" aria-label="Pages" onKeyDown={leaveOnEscape}>
        <Select label="Rows a page" options={PAGE_SIZES} value={size} onChange={(chosen) => turnTo(start, chosen)} />
        <GoTo label={isNarrowed.value ? 'Go to match' : 'Go to row'} least={1} most={known} onGo={goToRow} />
        <div class="segments push">
          <Button icon="first" label="First page" disabled={start === 0} onClick={() => turnTo(0)} />
          <Button
            icon="previous"
            label="Previous page"
            shortcut="["
            disabled={start === 0}
            onClick={() => turnTo(start - size)}
          />
          <Button icon="next" label="Next page" shortcut="]" disabled={isLast} onClick={() => turnTo(start + size)} />
          <Button
            icon="last"
            label="Last page"
            disabled={isLast || total === undefined}
            onClick={() => turnTo(known - 1)}
          />
        </div>
      </nav>
    </div>
  )
}
