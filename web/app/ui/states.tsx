import './states.css'
import { FloorplanError, type Progress } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { Icon } from './Icon.tsx'
import type { Async } from './useAsync.ts'

export function ProgressBar({ label, progress }: { label: string; progress?: Progress }) {
  return <progress aria-label={label} value={progress?.total ? progress.done / progress.total : 0} />
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      <strong>{title}</strong>
      {children}
    </div>
  )
}

export function Loading() {
  return (
    <div class="state loading" role="status">
      Reading…
    </div>
  )
}

export function Failed({ error, children }: { error: Error; children?: ComponentChildren }) {
  const advice = error instanceof FloorplanError ? error.finding?.advice : undefined
  return (
    <div class="state" role="alert">
      <Icon name="alert" />
      <strong>{error.message}</strong>
      {advice && <p>{advice}</p>}
      {children}
    </div>
  )
}

/** Draws an answer, or says that it is on its way or why it is not. */
export function Await<T>({
  answer,
  children,
}: {
  answer: Async<T | undefined>
  children: (value: T) => ComponentChildren
}) {
  if (answer.error) return <Failed error={answer.error} />
  return answer.value === undefined ? <Loading /> : <>{children(answer.value)}</>
}
