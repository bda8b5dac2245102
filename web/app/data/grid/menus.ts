import type { Condition, PreviewCell, Table } from 'parquet-floorplan'
import { oneLine } from '../../common/cellText.tsx'
import { fold, moveColumn, neighbourOf, setPinned, unfold } from '../../state/arrange.ts'
import { type GridColumn, gridColumnsOf, refOf } from '../../state/columns.ts'
import { requery, showProfile } from '../../state/navigate.ts'
import { panel, pinnedColumns, rowSize, searchedColumn, showsResult, sort, summarising, tab } from '../../state/view.ts'
import { copy } from '../../ui/clipboard.ts'
import { openMenu } from '../../ui/Menu.tsx'
import type { Point } from '../../ui/point.ts'
import { addCondition, setHidden, showGroupRows, sortBy } from '../actions.ts'
import { zoneItems } from '../zones.ts'
import { copyRange } from './copyRange.ts'

const filterItem = (table: Table, column: number) => (label: string, is: Condition['is'], value?: string) => ({
  label: `Filter: ${oneLine(label)}`,
  run: () => addCondition(table, { column: refOf(table, column), is, value }),
})

function summarise(column: number): void {
  summarising.value = { column }
  tab.value = 'Query'
}

function displayItems(columns: GridColumn[], column: number) {
  const { children = [], parent, zone, depicts } = columns[column] ?? {}
  const isShort = rowSize.value === 'Short'
  return [
    children.length > 0 && { label: 'Unfold its fields', run: () => unfold(column) },
    parent !== undefined && { label: `Fold into ${columns[parent]?.name}`, run: () => fold(parent) },
    !!depicts && {
      label: isShort ? 'Taller rows' : 'Shorter rows',
      run: () => (rowSize.value = isShort ? 'Tall' : 'Short'),
    },
    ...(zone ? zoneItems(zone) : []),
  ]
}

function placeItems(column: number) {
  const isPinned = pinnedColumns.value.has(column)
  const [left, right] = [neighbourOf(column, -1), neighbourOf(column, 1)]
  return [
    { label: isPinned ? 'Unpin column' : 'Pin column', run: () => setPinned(column, !isPinned) },
    left !== undefined && { label: 'Move left', run: () => moveColumn(column, left) },
    right !== undefined && { label: 'Move right', run: () => moveColumn(column, right) },
    { label: 'Hide column', run: () => setHidden([column], true) },
  ]
}

export function openHeaderMenu(table: Table, column: number, at: Point): void {
  const { name = '', parent } = gridColumnsOf(table)[column] ?? {}
  const isKey = sort.value.some((key) => key.column === column)
  const hasOtherKeys = sort.value.some((key) => key.column !== column)
  const keep = filterItem(table, column)
  openMenu(`Column ${name}`, at, [
    [
      { label: 'Profile', run: () => showProfile(column) },
      !showsResult.value && parent === undefined && { label: 'Summarise', run: () => summarise(column) },
    ],
    [
      { label: 'Sort ascending', run: () => sortBy(column, false) },
      { label: 'Sort descending', run: () => sortBy(column, true) },
      hasOtherKeys && { label: 'Then sort ascending', run: () => sortBy(column, false, true) },
      hasOtherKeys && { label: 'Then sort descending', run: () => sortBy(column, true, true) },
      isKey && { label: 'Stop sorting by it', run: () => sortBy(column, undefined, true) },
    ],
    [
      keep('is null', 'null'),
      keep('is not null', 'not-null'),
      { label: 'Search only this column', run: () => requery(() => (searchedColumn.value = column)) },
    ],
    displayItems(gridColumnsOf(table), column),
    placeItems(column),
    [{ label: 'Copy name', run: () => copy(name, () => 'the name') }],
  ])
}

function conditionsOn(table: Table, column: number, cell: PreviewCell | undefined) {
  const keep = filterItem(table, column)
  const kind = gridColumnsOf(table)[column]?.kind
  if (cell === null) return [keep('is null', 'null'), keep('is not null', 'not-null')]
  if (typeof cell !== 'string' || kind === 'nested' || kind === 'geometry') return []
  const isOrdered = kind === 'number' || kind === 'temporal'
  return [
    keep(`= ${cell}`, '=', cell),
    keep(`≠ ${cell}`, '!=', cell),
    isOrdered && keep(`≥ ${cell}`, '>=', cell),
    isOrdered && keep(`≤ ${cell}`, '<=', cell),
    kind === 'text' && keep(`contains ${cell}`, 'contains', cell),
  ]
}

export function openCellMenu(table: Table, column: number, cell: PreviewCell | undefined, at: Point): void {
  openMenu('Cell', at, [
    [
      { label: 'Show details', run: () => (panel.value = 'Cell') },
      !showsResult.value && { label: 'Show in layout', run: () => (tab.value = 'Layout') },
      !!showGroupRows.value && { label: 'Show its rows in Data', run: showGroupRows.value },
      { label: 'Copy', run: () => copyRange(table) },
    ],
    conditionsOn(table, column, cell),
  ])
}
