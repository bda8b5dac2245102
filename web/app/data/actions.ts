import { signal } from '@preact/signals'
import type { Condition, Table } from 'parquet-floorplan'
import { requery } from '../state/navigate.ts'
import { cursor, filter, hiddenColumns, search, sort } from '../state/view.ts'
import { reportFailure } from '../ui/notices.ts'
import { withAll } from '../ui/sets.ts'
import { filterDraft, setDraft } from './filter/draft.ts'

/** Set while a row of a summary is selected. It goes to the rows that make up that group. */
export const showGroupRows = signal<() => void>()

/** `AND` binds tighter than `OR`, so a clause that may hold an `OR` needs parentheses. */
function asOperand(clause: string): string {
  return /\bor\b/i.test(clause) ? `(${clause})` : clause
}

/** A filter without the `WHERE` before it, its comments or the `;` after it, so that more can follow. */
const bareClause = (filter: string) =>
  filter
    .replace(/'[^']*'|"[^"]*"|(--.*|\/\*[^]*?\*\/)/g, (whole, comment?: string) => (comment ? ' ' : whole))
    .replace(/^\s*where\b|;\s*$/gi, '')
    .trim()

export function allOf(filters: string[]): string {
  const clauses = filters.map(bareClause).filter(Boolean)
  return (clauses.length > 1 ? clauses.map(asOperand) : clauses).join(' AND ')
}

/** Adds to what the box holds, even if that has not been entered. */
export function addFilter(clause: string): void {
  setDraft(allOf([filterDraft.value?.text ?? filter.value, clause]), { isEntered: true })
}

export function addCondition(table: Table, condition: Condition): void {
  table.condition(condition).then(addFilter, reportFailure)
}

/** With `isAdding`, the column joins or keeps its place among the other keys; without a direction, it leaves. */
export function sortBy(column: number, descending: boolean | undefined, isAdding = false): void {
  const keys = isAdding ? sort.value : []
  const position = keys.findIndex((key) => key.column === column)
  const key = descending === undefined ? [] : [{ column, descending }]
  requery(() => (sort.value = keys.toSpliced(position < 0 ? keys.length : position, 1, ...key)))
}

export const clearSort = () => requery(() => (sort.value = []))

/** Ascending, descending, and back to the file's order. */
export function cycleSort(column: number, isAdding: boolean): void {
  const key = sort.value.find((other) => other.column === column)
  sortBy(column, key?.descending ? undefined : key !== undefined, isAdding)
}

export function setHidden(columns: number[], isHidden: boolean): void {
  const hidden = withAll(hiddenColumns.value, columns, isHidden)
  const apply = () => {
    hiddenColumns.value = hidden
    if (cursor.value && hidden.has(cursor.value.column)) cursor.value = undefined
  }
  // A search covers the columns shown, so its rows change with them.
  if (search.value) requery(apply)
  else apply()
}

export const focusGrid = () => document.querySelector<HTMLElement>('.grid')?.focus()

/** Esc goes from the controls around the grid back to it, unless it closed something. */
export function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || event.defaultPrevented || document.querySelector('dialog')) return
  event.preventDefault()
  focusGrid()
}
