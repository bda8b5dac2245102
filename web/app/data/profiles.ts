import { type Signal, signal } from '@preact/signals'
import type { Column, Profile, Table } from 'parquet-floorplan'
import { gridColumnsOf, refOf } from '../state/columns.ts'
import { match, shown } from '../state/query.ts'
import { scan } from '../state/scan.ts'
import { useOpened, useRead } from '../state/table.ts'
import { gridComputed, gridSignal } from '../state/view.ts'
import { pause } from '../ui/useAsync.ts'
import { zoned } from './zones.ts'

/** Lets the first rows, or a scroll, finish before the workers are given more. */
const SETTLE_MS = 150

/** Unless the user says otherwise, only a local file's headers get histograms. */
export const wantsSummaries = gridSignal<boolean | undefined>(undefined)

/** Profiles of the rows that match, forgotten when those change. */
const known = gridComputed((grid) => ({
  table: shown[grid].value?.table,
  rows: match[grid].value,
  byColumn: new Map<string, Signal<Profile | undefined>>(),
}))

/** Spelling nested values, bytes or geometries whole would take far too long for a header, which shows its lengths instead. */
export const showsLengths = (column?: Pick<Column, 'kind'>) =>
  ['nested', 'binary', 'geometry'].includes(column?.kind ?? '')

export function profileOf(column: number, lengths = false): Signal<Profile | undefined> {
  const { byColumn } = known.value
  const key = [column, lengths].join()
  const profile = byColumn.get(key) ?? signal<Profile>()
  byColumn.set(key, profile)
  return profile
}

export async function loadProfile(
  table: Table,
  column: number,
  signal: AbortSignal,
  lengths = false,
): Promise<Profile> {
  const profile = profileOf(column, lengths)
  return (profile.value ??= await table.profile(refOf(table, column), { ...match.value, lengths, signal }))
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
        await loadProfile(table, column, signal, showsLengths(gridColumnsOf(table)[column])).catch(() =>
          signal.throwIfAborted(),
        )
      }
    },
    [mayRun, match.value, columns.join()],
  )
  return isWanted
}

/** A profile with its values as the grid shows them. */
export function asShown(profile: Profile, column?: Pick<Column, 'zone'>): Profile {
  const spell = zoned(column)
  return {
    ...profile,
    min: spell(profile.min),
    max: spell(profile.max),
    histogram: profile.histogram.map((bin) => ({ ...bin, min: spell(bin.min), max: spell(bin.max) })),
    top: profile.top.map((entry) => ({ ...entry, value: spell(entry.value) })),
  }
}
