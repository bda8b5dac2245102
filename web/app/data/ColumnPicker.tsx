import './ColumnPicker.css'
import { useMemo, useState } from 'preact/hooks'
import { arrangedColumns } from '../state/query.ts'
import { useColumns, useOpened } from '../state/table.ts'
import { hiddenColumns, ROW_SIZES, rowSize, showsFiles, ZONE_CHOICES, zoneChoice } from '../state/view.ts'
import { LinkButton, Segments } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Checkbox, SearchField } from '../ui/fields.tsx'
import { plural } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
import { ListTable } from '../ui/ListTable.tsx'
import type { Point } from '../ui/point.ts'
import { setHidden } from './actions.ts'
import { wantsSummaries } from './profiles.ts'

export function ColumnPicker({ at, onClose }: { at: Point; onClose: () => void }) {
  const { table, choice } = useOpened()
  const [text, setText] = useState('')
  const columns = useColumns()
  const arranged = arrangedColumns.value
  const found = useMemo(
    () =>
      arranged
        .flatMap((position) => (columns[position] ? { ...columns[position], position } : []))
        .filter(({ name }) => name.toLowerCase().includes(text.toLowerCase())),
    [columns, arranged, text],
  )
  const positions = found.map(({ position }) => position)
  const hidden = hiddenColumns.value

  return (
    <Dialog title="Columns" at={at} onClose={onClose}>
      <div class="column-picker">
        <SearchField label="Find a column" value={text} onChange={setText} />
        <div class="cluster">
          <span class="muted">{plural(found.length, 'column')}</span>
          <span class="push" />
          <LinkButton onClick={() => setHidden(positions, false)}>Show all</LinkButton>·
          <LinkButton onClick={() => setHidden(positions, true)}>Hide all</LinkButton>
        </div>
        <ListTable
          label="Columns to show"
          items={found}
          onSelect={({ position }) => setHidden([position], !hidden.has(position))}
          columns={[
            {
              title: 'Column',
              width: 180,
              cell: ({ name, position }) => (
                <>
                  <span class="tick" role="checkbox" aria-label={`Show ${name}`} aria-checked={!hidden.has(position)}>
                    <Icon name="check" />
                  </span>
                  {name}
                </>
              ),
            },
            { title: 'Type', width: 100, cell: ({ type }) => <span class="muted">{type}</span> },
          ]}
        />
        <div class="cluster">
          <span class="muted">Row height</span>
          <span class="push" />
          <Segments
            label="Row height"
            options={ROW_SIZES}
            value={rowSize.value}
            onChange={(size) => (rowSize.value = size)}
          />
        </div>
        {columns.some(({ zone }) => zone) && (
          <div class="cluster">
            <span class="muted">Time zone</span>
            <span class="push" />
            <Segments
              label="Time zone"
              options={ZONE_CHOICES}
              value={zoneChoice.value}
              onChange={(zone) => (zoneChoice.value = zone)}
            />
          </div>
        )}
        {table.files.length > 1 && (
          <Checkbox value={showsFiles.value} onChange={(isShown) => (showsFiles.value = isShown)}>
            Show each row's file
          </Checkbox>
        )}
        <Checkbox
          value={wantsSummaries.value ?? !choice.isRemote}
          onChange={(isWanted) => (wantsSummaries.value = isWanted)}
        >
          Histograms in the headers{choice.isRemote && ' (fetches whole columns)'}
        </Checkbox>
      </div>
    </Dialog>
  )
}
