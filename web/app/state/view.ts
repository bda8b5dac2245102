import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals'
import type { Range } from 'parquet-floorplan'

export const TABS = ['Data', 'Query', 'Schema', 'Layout', 'Health', 'Metadata', 'Files', 'History'] as const
export type Tab = (typeof TABS)[number]

export const PAGE_SIZES = [25, 50, 100, 250, 1000]

interface SortKey {
  column: number
  descending: boolean
}

/** A place in the grid: a position among the rows that match (-1 is the header), and one among `gridColumnsOf`. */
export interface Cursor {
  index: number
  column: number
}

/** One thing, seen in as many ways as are known. Every tab reads and writes it. */
export interface Selection {
  /** `column` is the table's, and `shown` the grid's, which may be a field of it. */
  cell?: { row: number; column: number; shown: number }
  rowGroup?: number
  leaf?: number
  page?: number
  bytes?: Range
}

const resets: (() => void)[] = []

/** A signal that starts afresh with each file, and lasts through a reload or a salvage. */
export function viewSignal<T>(initial: T): Signal<T> {
  const value = signal(initial)
  resets.push(() => (value.value = initial))
  return value
}

export const resetView = () => batch(() => resets.forEach((reset) => reset()))

export const tab = viewSignal<Tab>('Data')

/** The same grid shows the file's rows in Data, and a query's result in Query. */
export type GridName = 'data' | 'result'
export const showsResult = computed(() => tab.value === 'Query')

/** A value of which each grid has its own. `value` is that of the grid in view, or else the file's. */
export interface PerGrid<T, S = Signal<T>> {
  value: T
  data: S
  result: S
}

function perGrid<T>(data: Signal<T>, result: Signal<T>): PerGrid<T> {
  return {
    data,
    result,
    get value() {
      return (showsResult.value ? result : data).value
    },
    set value(value) {
      const own = showsResult.peek() ? result : data
      own.value = value
    },
  }
}

const resultResets: (() => void)[] = []

export function gridSignal<T>(initial: T): PerGrid<T> {
  const result = viewSignal(initial)
  resultResets.push(() => (result.value = initial))
  return perGrid(viewSignal(initial), result)
}

export function gridComputed<T>(compute: (grid: GridName) => T): Readonly<PerGrid<T, ReadonlySignal<T>>> {
  const [data, result] = (['data', 'result'] as const).map((grid) => computed(() => compute(grid)))
  return perGrid(data as Signal<T>, result as Signal<T>)
}

export const resetResultView = () => batch(() => resultResets.forEach((reset) => reset()))

export const pageSize = perGrid(signal(100), signal(100))
export const offset = gridSignal(0)
export const filter = gridSignal('')
export const search = gridSignal('')
/** Without it, the search covers every column shown. */
export const searchedColumn = gridSignal<number | undefined>(undefined)
export const sort = gridSignal<SortKey[]>([])
export const hiddenColumns = gridSignal<ReadonlySet<number>>(new Set())
/** The structs that show as a column for each field. */
export const unfoldedColumns = gridSignal<ReadonlySet<number>>(new Set())
export const pinnedColumns = gridSignal<ReadonlySet<number>>(new Set())
/** The columns that come first. The others follow in the table's order. */
export const columnOrder = gridSignal<readonly number[]>([])
export const ROW_SIZES = ['Short', 'Medium', 'Tall'] as const
export const rowSize = gridSignal<(typeof ROW_SIZES)[number]>('Short')
export const showsFiles = gridSignal(false)
export const ZONE_CHOICES = ['UTC', 'Column', 'Local'] as const
/** The zone that instants are shown in: UTC, the one that their column names, or the user's own. */
export const zoneChoice = viewSignal<(typeof ZONE_CHOICES)[number]>('UTC')
export const cursor = gridSignal<Cursor | undefined>(undefined)
/** The other corner of a range of cells. */
export const anchor = gridSignal<Cursor | undefined>(undefined)
export const panel = gridSignal<'Cell' | 'Row' | 'Column' | 'Guesses' | undefined>(undefined)
export const selection = gridSignal<Selection>({})
/** The query that was run last. It is a new object for each run. */
export const askedQuery = viewSignal<{ sql: string } | undefined>(undefined)
/** Set while the Summarise dialog is open, with the column that it was opened for. */
export const summarising = viewSignal<{ column?: number } | undefined>(undefined)
/** The one of a folder's files that the Schema, Layout and Metadata tabs show. */
export const inspectedFile = viewSignal(0)

/** Background work waits for this. */
export const hasShownRows = viewSignal(false)

export const isNarrowed = gridComputed((grid) => filter[grid].value !== '' || search[grid].value !== '')
