import { batch, computed, effect, signal, untracked } from '@preact/signals'
import { compare, type CompareOptions, type Difference, type Progress, type Table } from 'parquet-floorplan'
import { counterpart, isCounterpartBefore } from '../state/comparison.ts'
import { type Opened, opened } from '../state/document.ts'
import { openedChanges } from '../state/query.ts'
import { retire } from '../state/saving.ts'
import { columnOrder, resetGridView, viewSignal } from '../state/view.ts'
import { derivedName } from '../ui/download.ts'
import { type Async, toError } from '../ui/useAsync.ts'

export interface NamedTable {
  name: string
  table: Table
}

export interface Pair {
  before: NamedTable
  after: NamedTable
}

export type RowsRun =
  | { state: 'running'; cancel: () => void }
  | { state: 'done'; difference: Difference }
  | { state: 'failed'; error: Error }
  | { state: 'cancelled' }

export type Pairing = Required<Pick<CompareOptions, 'key' | 'tolerance'>>

export const NO_PAIRING: Pairing = { key: [], tolerance: 0 }

/** How rows are paired. Each new object has them compared again. */
export const pairing = viewSignal(NO_PAIRING)
export const otherTable = signal<Async<Table>>({})
/** It goes on while other tabs are shown. */
export const rowsRun = signal<RowsRun>()
export const rowsProgress = signal<Progress>()

export const pair = computed((): Pair | undefined => {
  const [source, asked, table] = [opened.value, counterpart.value, otherTable.value.value]
  if (!source || !asked || !table) return undefined
  const own = { name: asked.isVersion ? `Version ${source.table.version}` : source.choice.name, table: source.table }
  const other = { name: asked.name, table }
  return isCounterpartBefore.value ? { before: other, after: own } : { before: own, after: other }
})

effect(() => {
  const controller = new AbortController()
  const { signal } = controller
  const asked = counterpart.value
  const opening = untracked(() => asked?.open(signal))
  otherTable.value = {}
  pairing.value = NO_PAIRING
  opening?.then(
    (value) => signal.aborted || (otherTable.value = { value }),
    (thrown: unknown) => signal.aborted || (otherTable.value = { error: toError(thrown) }),
  )
  return () => {
    controller.abort()
    opening?.then(retire, () => {})
  }
})

function showChanges(source?: Opened, table?: Table): void {
  const replaced = openedChanges.peek()
  batch(() => {
    resetGridView('changes')
    const choice = source && { name: derivedName(source.choice.name, 'changes'), load: source.choice.load }
    openedChanges.value = choice && table && { kind: 'open', table, choice, settings: {} }
  })
  retire(replaced?.table)
}

/** `_change`, the key, and the columns that changed, which in a wide table would otherwise be out of sight. */
function leadingColumns({ changes, columns }: Difference, key: string[]): number[] {
  const positionsOf = (names: ReadonlySet<string>) =>
    changes.columns.flatMap(({ name }, position) => (position > 0 && names.has(name) ? [position] : []))
  const changed = columns.filter(({ changedCells }) => changedCells > 0).map(({ name }) => name)
  return [0, ...positionsOf(new Set(key)), ...positionsOf(new Set(changed))]
}

async function compareRows({ before, after }: Pair, options: Pairing, controller: AbortController): Promise<void> {
  const { signal } = controller
  const cancel = () => {
    controller.abort()
    rowsRun.value = { state: 'cancelled' }
  }
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) rowsProgress.value = progress
  }
  rowsProgress.value = undefined
  rowsRun.value = { state: 'running', cancel }
  try {
    const difference = await compare(before.table, after.table, { ...options, signal, onProgress })
    if (signal.aborted) return difference.close()
    batch(() => {
      rowsRun.value = { state: 'done', difference }
      showChanges(opened.peek(), difference.changes)
      columnOrder.changes.value = leadingColumns(difference, options.key)
    })
  } catch (error) {
    if (!signal.aborted) rowsRun.value = { state: 'failed', error: toError(error) }
  }
}

effect(() => {
  const [tables, options] = [pair.value, pairing.value]
  const controller = new AbortController()
  showChanges()
  if (tables) void compareRows(tables, options, controller)
  else rowsRun.value = undefined
  return () => controller.abort()
})

export const compareAgain = () => (pairing.value = { ...pairing.value })
