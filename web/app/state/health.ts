import { batch, computed, effect, signal } from '@preact/signals'
import type { ChunkRef, Progress, Report, Table } from 'parquet-floorplan'
import { toError } from '../ui/useAsync.ts'
import { isDamageFinding } from './causes.ts'
import { opened, salvage } from './document.ts'

interface Check {
  report?: Report
  error?: Error
  /** Stops it. Set only while it runs. */
  cancel?: () => void
}

/** The full check of the open table, once it has been started. */
export const check = signal<Check>()
export const checkProgress = signal<Progress>()

export const findings = computed(() => check.value?.report?.findings ?? opened.value?.table.findings ?? [])

/** When this turns true, a filter that trusted the statistics must run again. */
export const statisticsAreWrong = computed(() => findings.value.some(({ cause }) => cause === 'wrong-statistics'))

export const statisticsAreWrongFor = ({ rowGroup, leaf }: ChunkRef, path?: string) =>
  findings.value.some(
    (found) =>
      found.cause === 'wrong-statistics' &&
      found.rowGroup === rowGroup &&
      found.leaf === leaf &&
      (found.file ?? path) === path,
  )

export function startCheck(table: Table): void {
  const controller = new AbortController()
  const { signal } = controller
  const finish = (outcome: Check) => {
    if (!signal.aborted) check.value = outcome
  }
  const cancel = () => {
    finish({})
    controller.abort()
  }
  batch(() => {
    check.value = { cancel }
    checkProgress.value = undefined
  })
  table.check({ signal, onProgress: (progress) => (checkProgress.value = progress) }).then(
    (report) => {
      finish({ report })
      if (report.findings.some(isDamageFinding)) salvage(table)
    },
    (thrown: unknown) => finish({ error: toError(thrown) }),
  )
}

effect(() => {
  if (!opened.value) return
  return () => {
    check.peek()?.cancel?.()
    check.value = undefined
  }
})
