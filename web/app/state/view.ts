import { batch, computed, type Signal, signal } from '@preact/signals'
import type { Range } from 'parquet-floorplan'

export const TABS = ['Data', 'Schema', 'Layout', 'Health', 'Metadata', 'Files'] as const
export type Tab = (typeof TABS)[number]

export const PAGE_SIZES = [25, 50, 100, 250, 1000]

interface SortKey {
  column: number
  descending: boolean
}

/** A place in the grid: a position among the rows that match (-1 is the header), and a column of the table. */
export interface Cursor {
  index: number
  column: number
}

/** One thing, seen in as many ways as are known. Every tab reads and writes it. */
export interface Selection {
  cell?: { row: number; column: number }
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
export const offset = viewSignal(0)
export const pageSize = signal(100)
export const filter = viewSignal('')
export const search = viewSignal('')
/** Without it, the search covers every column shown. */
export const searchedColumn = viewSignal<number | undefined>(undefined)
export const sort = viewSignal<SortKey[]>([])
export const hiddenColumns = viewSignal<ReadonlySet<number>>(new Set())
export const cursor = viewSignal<Cursor | undefined>(undefined)
/** The other corner of a range of cells. */
export const anchor = viewSignal<Cursor | undefined>(undefined)
export const panel = viewSignal<'Cell' | 'Row' | 'Column' | 'Guesses' | undefined>(undefined)
export const selection = viewSignal<Selection>({})
/** The one of a folder's files that the Schema, Layout and Metadata tabs show. */
export const inspectedFile = viewSignal(0)

/** Background work waits for this. */
export const hasShownRows = viewSignal(false)

export const isNarrowed = computed(() => filter.value !== '' || search.value !== '')
