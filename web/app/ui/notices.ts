import { signal } from '@preact/signals'
import type { Progress } from 'parquet-floorplan'
import { toError } from './useAsync.ts'

interface Notice {
  text: string
  isFailure?: boolean
  progress?: Progress
  action?: { label: string; run: () => void }
}

const READING_TIME_MS = 5000

export const notices = signal<ReadonlyMap<object, Notice>>(new Map())

export function dismiss(key: object): void {
  notices.value = new Map([...notices.value].filter(([other]) => other !== key))
}

export function dismissFailures(): void {
  notices.value = new Map([...notices.value].filter(([, notice]) => !notice.isFailure))
}

/** Shows a notice, in place of the one with the same `key`. Plain news goes away by itself. */
export function notify(notice: Notice, key: object = notice): void {
  notices.value = new Map(notices.value).set(key, notice)
  if (!notice.isFailure && !notice.action) setTimeout(dismiss, READING_TIME_MS, key)
}

export function reportFailure(thrown: unknown): void {
  notify({ text: toError(thrown).message, isFailure: true })
}
