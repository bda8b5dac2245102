import { batch, computed, signal } from '@preact/signals'
import { type FloorplanError, open, type OpenOptions, type Progress, type Source, type Table } from 'parquet-floorplan'
import { dismissFailures, reportFailure } from '../ui/notices.ts'
import { toError } from '../ui/useAsync.ts'
import { salvageMayHelp } from './causes.ts'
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
  /** How a link names it. */
  link?: [key: 'url' | 'sample', value: string]
  /** The folder from which it was opened alone. */
  parent?: Choice
}

type Settings = Pick<OpenOptions, 'salvage' | 'keys' | 'donor' | 'guesses'>

export interface Attempt {
  choice: Choice
  settings: Settings
  source?: Source
  /** The failure that made the page turn to salvage. */
  met?: FloorplanError
}

export type Opened = Attempt & { kind: 'open'; table: Table }

type Screen =
  { kind: 'start' } | { kind: 'opening'; choice: Choice } | (Attempt & { kind: 'failed'; error: Error }) | Opened

export const screen = signal<Screen>({ kind: 'start' })
export const opened = computed(() => (screen.value.kind === 'open' ? screen.value : undefined))
export const choice = computed(() => (screen.value.kind === 'start' ? undefined : screen.value.choice))
/** Set while an open is under way, also behind a table that is still shown. */
export const opening = signal<Progress>()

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
  replaced?.table.close()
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
    return salvage(error)
  }
  return salvage()
}

async function attemptOpen(attempt: Attempt): Promise<void> {
  current.abort()
  const { signal } = (current = new AbortController())
  opening.value = { done: 0, total: 0 }
  let { source } = attempt
  try {
    source ??= await attempt.choice.load()
    const next = await openReadable(attempt, source, signal)
    if (signal.aborted) next.table.close()
    else show(next)
  } catch (thrown) {
    if (signal.aborted) return
    if (opened.value && !attempt.met) {
      // A donor or key that does not fit must not cost the rows already on screen.
      opening.value = undefined
      reportFailure(thrown)
    } else show({ ...attempt, source, kind: 'failed', error: toError(thrown) })
  }
}

export function openChoice(chosen: Choice): void {
  batch(() => {
    show({ kind: 'opening', choice: chosen })
    resetView()
  })
  void attemptOpen({ choice: chosen, settings: {} })
}

function lastAttempt(): Attempt | undefined {
  const { value } = screen
  return value.kind === 'open' || value.kind === 'failed' ? value : undefined
}

/** Opens the same bytes with other settings, keeping the view. */
export function reopen(changes: Settings, met?: FloorplanError): void {
  const last = lastAttempt()
  if (last)
    void attemptOpen({ choice: last.choice, source: last.source, settings: { ...last.settings, ...changes }, met })
}

/** Opens a newer version of the file, keeping the view and the keys, and nothing that was read. */
export function reload(chosen: Choice): void {
  const keys = lastAttempt()?.settings.keys
  show({ kind: 'opening', choice: chosen })
  selection.value = {}
  void attemptOpen({ choice: chosen, settings: { keys } })
}

export function closeDocument(): void {
  current.abort()
  show({ kind: 'start' })
}

/** Turns to salvage, once, when `table` has met something that it cannot read. */
export function salvage(table: Table, met?: FloorplanError): boolean {
  if (opened.value?.table !== table || opened.value.settings.salvage) return false
  if (!opening.value) reopen({ salvage: true }, met)
  return true
}
