import { batch } from '@preact/signals'
import type { CellPlace, Range } from 'parquet-floorplan'
import { within } from '../ui/numbers.ts'
import { bringBack } from './arrange.ts'
import * as view from './view.ts'

/** Changes which rows are shown or their order, and so goes back to the first of them. */
export function requery(change: () => void): void {
  batch(() => {
    change()
    view.offset.value = 0
    view.anchor.value = undefined
    view.cursor.value = view.cursor.value && { index: -1, column: view.cursor.value.column }
    if (view.selection.value.cell) view.selection.value = {}
  })
}

export function clearMatch(): void {
  requery(() => {
    view.filter.value = ''
    view.search.value = ''
  })
}

/** Moves the cursor, turning the page if need be. */
export function moveCursor(to: view.Cursor, isExtending = false): void {
  batch(() => {
    view.anchor.value = isExtending ? (view.anchor.value ?? view.cursor.value) : undefined
    view.cursor.value = to
    if (to.index >= 0) view.offset.value = to.index - (to.index % view.pageSize.value)
  })
}

/** Goes to some rows of the table: back to the selected cell if it is among them, else to the first. */
export function showRows(rows: Range, column?: number): void {
  batch(() => {
    view.tab.value = 'Data'
    const { cell } = view.selection.value
    if (cell && within(cell.row, rows) && cell.column === column && view.cursor.value) {
      moveCursor({ ...view.cursor.value })
      return
    }
    clearMatch()
    view.sort.value = []
    bringBack(column ?? 0)
    moveCursor({ index: rows[0], column: column ?? 0 })
  })
}

export function showProfile(column: number): void {
  batch(() => {
    if (!view.showsResult.value) view.tab.value = 'Data'
    bringBack(column)
    moveCursor({ index: -1, column })
    view.panel.value = 'Column'
  })
}

/** Selects a part of a file. The selected cell is remembered, so that there is a way back to it. */
export function select(part: view.Selection, file = view.inspectedFile.value): void {
  batch(() => {
    view.selection.value = { cell: view.selection.value.cell, ...part }
    view.inspectedFile.value = file
  })
}

export function selectPlace({ file, rowGroup, leaf, page, start, end }: CellPlace): void {
  select({ rowGroup, leaf, page, bytes: [start, end] }, file)
}

export function selectFile(file: number): void {
  select({ cell: undefined }, file)
}

export function showInLayout(part: view.Selection, file?: number): void {
  batch(() => {
    select(part, file)
    view.tab.value = 'Layout'
  })
}
