import { useLayoutEffect, useMemo, useState } from 'preact/hooks'

/** With neither, the answer is still to come. */
export interface Async<T> {
  value?: T
  error?: Error
}

export const toError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)))

/**
 * The answer for the current `inputs` and for no others: when they change, the call is aborted and its answer is
 * dropped in the same render. `load` returns nothing when there is nothing to ask yet.
 */
export function useAsync<T>(load: (signal: AbortSignal) => Promise<T> | undefined, inputs: unknown[]): Async<T> {
  const request = useMemo(() => ({}), inputs)
  const [settled, setSettled] = useState<Async<T> & { request: object }>()

  useLayoutEffect(() => {
    const controller = new AbortController()
    const settle = (outcome: Async<T>) => {
      if (!controller.signal.aborted) setSettled({ ...outcome, request })
    }
    load(controller.signal)?.then(
      (value) => settle({ value }),
      (thrown: unknown) => settle({ error: toError(thrown) }),
    )
    return () => controller.abort()
  }, [request])

  return settled?.request === request ? settled : {}
}

/** Rejects if aborted meanwhile, which makes it a debounce. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds))
  signal.throwIfAborted()
}
