import { batch } from '@preact/signals'
import { open, type Table } from 'parquet-floorplan'
import { type Choice, opened } from './document.ts'
import { tab, viewSignal } from './view.ts'

/** What the open table is compared with. */
export interface Counterpart {
  name: string
  open: (signal: AbortSignal) => Promise<Table>
  /** It is another version of the open table, which is then called by its own version too. */
  isVersion?: boolean
}

export const counterpart = viewSignal<Counterpart | undefined>(undefined)
export const isCounterpartBefore = viewSignal(false)

export function compareWith(other: Counterpart, isBefore = false): void {
  batch(() => {
    counterpart.value = other
    isCounterpartBefore.value = isBefore
    tab.value = 'Compare'
  })
}

/** It is opened with the open table's keys, since two outputs of one job tend to share them. */
export function compareWithChoice({ name, load }: Choice): void {
  const keys = opened.peek()?.settings.keys
  compareWith({ name, open: async (signal) => open(await load(), { keys, signal }) })
}

export function stopComparing(): void {
  batch(() => {
    counterpart.value = undefined
    tab.value = 'Data'
  })
}
