import { computed, type Signal, signal } from '@preact/signals'
import type { Profile, Table } from 'parquet-floorplan'
import { opened } from '../state/document.ts'
import { match } from '../state/query.ts'
import { scan } from '../state/scan.ts'
import { useOpened, useRead } from '../state/table.ts'
import { viewSignal } from '../state/view.ts'
import { pause } from '../ui/useAsync.ts'

/** Lets the first rows, or a scroll, finish before the workers are given more. */
const SETTLE_MS = 150

/** Unless the user says otherwise, only a local file's headers get histograms. */
export const wantsSummaries = viewSignal<boolean | undefined>(undefined)

/** Profiles of the rows that match, forgotten when those change. */
const known = computed(() => ({
  table: opened.value?.table,
  rows: match.value,
  byColumn: new Map<number, Signal<Profile | undefined>>(),
}))

export function profileOf(column: number): Signal<Profile | undefined> {
  const { byColumn } = known.value
  const profile = byColumn.get(column) ?? signal<Profile>()
  byColumn.set(column, profile)
  return profile
}

export async function loadProfile(table: Table, column: number, signal: AbortSignal): Promise<Profile> {
  const profile = profileOf(column)
  return (profile.value ??= await table.profile(column, { ...match.value, signal }))
}

/** Profiles the columns on screen one after another, once their rows are shown and counted. */
export function useSummaries(columns: number[], areRowsShown: boolean): boolean {
  const { isRemote } = useOpened().choice
  const isWanted = wantsSummaries.value ?? !isRemote
  const mayRun = isWanted && areRowsShown && scan.value.total !== undefined
  useRead(
    async (table, signal) => {
      if (!mayRun) return
      await pause(SETTLE_MS, signal)
      for (const column of columns) {
        // A column that cannot be profiled has no histogram; its details say why.
        await loadProfile(table, column, signal).catch(() => signal.throwIfAborted())
      }
    },
    [mayRun, match.value, columns.join()],
  )
  return isWanted
}
