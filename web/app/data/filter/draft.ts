import { computed } from '@preact/signals'
import { filter, gridSignal } from '../../state/view.ts'

interface Draft {
  text: string
  /** It is to be checked, and then applied. */
  isEntered: boolean
  /** The filter that was in force. The draft gives way to another that is set from elsewhere. */
  over: string
}

const lastDraft = gridSignal<Draft | undefined>(undefined)

/** What the filter box holds, where that is not the filter in force. */
export const filterDraft = computed(() => (lastDraft.value?.over === filter.value ? lastDraft.value : undefined))

export function setDraft(text: string, { isEntered = false } = {}): void {
  lastDraft.value = { text, isEntered, over: filter.value }
}

export function dropDraft(): void {
  lastDraft.value = undefined
}
