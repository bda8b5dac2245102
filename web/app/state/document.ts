import { batch, computed, signal } from '@preact/signals'
import { FloorplanError, open, type OpenOptions, type Progress, type Source, type Table } from 'parquet-floorplan'
import type { TypedAddress } from '../source/choices.ts'
import { keptIfRebuilt } from '../source/kept.ts'
import { dismissFailures, reportFailure } from '../ui/notices.ts'
import { toError } from '../ui/useAsync.ts'
import { salvageMayHelp } from './causes.ts'
import { retire } from './saving.ts'
import { inspectedFile, resetView, selection } from './view.ts'

/** What the user chose to open. */
export interface Choice {
  name: string
  /** Gets the source as it is now. */
  load: () => Promise<Source>
  /** `load` gives the same snapshot each time, so a reload must ask for the same kind of thing again. */
  pickedAs?: 'files' | 'folder'
  /** Reading costs the network, so nothing is read that was not asked for. */
  isRemote?: boolean
  /** The address that it came from, which can be corrected. */
  typed?: TypedAddress
  /** How a link names it. */
  link?: [key: 'url' | 'sample', value: string]
  /** The folder from which it was opened alone. */
  parent?: Choice
}

/** The user's reading of a file without a footer, or version of a table. It outlives a reload, and is part of a link. */
export type Corrections = Pick<OpenOptions, 'guesses' | 'columnCount' | 'reading'> & { version?: string }

type Settings = Pick<OpenOptions, 'salvage' | 'keys' | 'donor'> & Corrections

export const NO_CORRECTIONS: Corrections = { guesses: undefined, columnCount: undefined, reading: undefined }

export interface Attempt {
  choice: Choice
  settings: Settings
  source?: Source
  /** The failure that made the page turn to salvage. */
  met?: FloorplanError
}

export type Opened = Attempt & { kind: 'open'; table: Table }

type Screen =
  | { kind: 'start' }
  | { kind: 'opening'; choice: Choice; settings: Settings }
  | (Attempt & { kind: 'failed'; error: Error })
  | Opened

export const screen = signal<Screen>({ kind: 'start' })
export const opened = computed(() => (screen.value.kind === 'open' ? screen.value : undefined))
export const choice = computed(() => (screen.value.kind === 'start' ? undefined : screen.value.choice))
export const corrections = computed((): Corrections => (screen.value.kind === 'start' ? {} : screen.value.settings))
/** Set while an open is under way, also behind a table that is still shown. */
export const opening = signal<Progress>()
/** Counts the times that the user has gone to another file or to the start screen. A reload is not one. */
export const visits = signal(0)

let current = new AbortController()

function inspectReadableFile({ files }: Table): void {
  const shown = files.at(inspectedFile.value)
  if (!shown || shown.unreadable)
    inspectedFile.value = Math.max(
      0,
      files.findIndex((file) => !file.unreadable),
    )
}

function show(next: Screen): void {
  const replaced = opened.value
  batch(() => {
    opening.value = undefined
    screen.value = next
    dismissFailures()
    if (next.kind === 'open') inspectReadableFile(next.table)
  })
  retire(replaced?.table)
}

/** Opens plainly, and with salvage only if that would show more. */
async function openReadable(attempt: Attempt, source: Source, signal: AbortSignal): Promise<Opened> {
  const { settings } = attempt
  const onProgress = (progress: Progress) => {
    if (!signal.aborted) opening.value = progress
  }
  const salvage = (met?: FloorplanError) =>
    openReadable({ ...attempt, met, settings: { ...settings, salvage: true } }, source, signal)
  try {
    const table = await open(source, { ...settings, signal, onProgress })
    if (settings.salvage || table.neededKeys.length === 0) return { ...attempt, source, table, kind: 'open' }
    table.close()
  } catch (error) {
    if (settings.salvage || !salvageMayHelp(error)) throw error
    source = attempt.source = await keptIfRebuilt(source, error, signal)
    return salvage(error)
  }
  return salvage()
}

/** Resolves to false if the settings were refused, and the table on screen stays as it was. */
async function attemptOpen(attempt: Attempt): Promise<boolean> {
  current.abort()
  const { signal } = (current = new AbortController())
  opening.value = { done: 0, total: 0 }
  try {
    attempt.source ??= await attempt.choice.load()
    const next = await openReadable(attempt, attempt.source, signal)
    if (signal.aborted) next.table.close()
    else show(next)
  } catch (thrown) {
    if (signal.aborted) return true
    const offersReadings = thrown instanceof FloorplanError && thrown.finding?.readings
    if (opened.value && !attempt.met && !offersReadings) {
      // A donor or key that does not fit must not cost the rows already on screen.
      opening.value = undefined
      reportFailure(thrown)
      return false
    }
    show({ ...attempt, kind: 'failed', error: toError(thrown) })
  }
  return true
}

export function openChoice(chosen: Choice, settings: Corrections = {}): void {
  batch(() => {
    show({ kind: 'opening', choice: chosen, settings })
    resetView()
    visits.value++
  })
  void attemptOpen({ choice: chosen, settings })
}

function lastAttempt(): Attempt | undefined {
  const { value } = screen
  return value.kind === 'open' || value.kind === 'failed' ? value : undefined
}

/** Opens the same bytes with other settings, keeping the view. */
export async function tryReopening(changes: Settings, met?: FloorplanError): Promise<boolean> {
  const last = lastAttempt()
  if (!last) return false
  return attemptOpen({ choice: last.choice, source: last.source, settings: { ...last.settings, ...changes }, met })
}

export const reopen = (changes: Settings, met?: FloorplanError) => void tryReopening(changes, met)

/** Opens a newer version of the file, keeping the view, the keys and the corrections, and nothing that was read. */
export function reload(chosen: Choice): void {
  const settings = { ...lastAttempt()?.settings, salvage: undefined }
  show({ kind: 'opening', choice: chosen, settings })
  selection.data.value = {}
  void attemptOpen({ choice: chosen, settings })
}

export function closeDocument(): void {
  current.abort()
  batch(() => {
    if (choice.value) visits.value++
    show({ kind: 'start' })
  })
}

/** Turns to salvage, once, when `table` has met something that it cannot read. */
export function salvage(table: Table, met?: FloorplanError): boolean {
  if (opened.value?.table !== table || opened.value.settings.salvage) return false
  if (!opening.value) reopen({ salvage: true }, met)
  return true
}
