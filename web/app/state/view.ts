import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals'
import type { Range } from 'parquet-floorplan'

export const TABS = ['Data', 'Query', 'Schema', 'Layout', 'Health', 'Metadata', 'Files', 'History', 'Compare'] as const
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

/** The same grid shows the file's rows in Data, a query's result in Query, and the changed rows in Compare. */
export const GRIDS = ['data', 'result', 'changes'] as const
export type GridName = (typeof GRIDS)[number]

const GRID_OF_TAB: Partial<Record<Tab, GridName>> = { Query: 'result', Compare: 'changes' }
const gridInView = computed(() => GRID_OF_TAB[tab.value] ?? 'data')
/** The grid in view shows rows that were worked out, and not the file's own. */
export const showsResult = computed(() => gridInView.value !== 'data')

/** A value of which each grid has its own. `value` is that of the grid in view, or else the file's. */
export interface PerGrid<T, S = Signal<T>> extends Record<GridName, S> {
  value: T
}

function perGrid<T>(make: (grid: GridName) => Signal<T>): PerGrid<T> {
  const own = { data: make('data'), result: make('result'), changes: make('changes') }
  return {
    ...own,
    get value() {
      return own[gridInView.value].value
    },
    set value(value) {
      own[gridInView.peek()].value = value
    },
  }
}

const gridResets: ((grid: GridName) => void)[] = []

export function gridSignal<T>(initial: T): PerGrid<T> {
  const signals = perGrid(() => viewSignal(initial))
  gridResets.push((grid) => (signals[grid].value = initial))
  return signals
}

export function gridComputed<T>(compute: (grid: GridName) => T): Readonly<PerGrid<T, ReadonlySignal<T>>> {
  return perGrid((grid) => computed(() => compute(grid)) as Signal<T>)
}

export const resetGridView = (grid: GridName) => batch(() => gridResets.forEach((reset) => reset(grid)))

export const pageSize = perGrid(() => signal(100))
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
