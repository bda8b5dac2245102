import { signal } from '@preact/signals'
import type { FunctionComponent } from 'preact'
import { reportFailure } from './notices.ts'
import { Await } from './states.tsx'
import { type Async, toError, useAsync } from './useAsync.ts'

type Load<P> = () => Promise<FunctionComponent<P>>

/** A component whose code is fetched when it is first drawn, or earlier by `preload`. A quiet one shows nothing till then. */
export function lazy<P extends object>(load: Load<P>, { isQuiet = false } = {}) {
  const code = signal<Async<FunctionComponent<P>>>({})
  let isRequested = false

  const preload = () => {
    if (isRequested) return
    isRequested = true
    load().then(
      (value) => (code.value = { value }),
      (thrown: unknown) => (code.value = { error: toError(thrown) }),
    )
  }
  const Lazy = (props: P) => {
    preload()
    if (isQuiet && !code.value.value) return null
    return <Await answer={code.value}>{(Component) => <Component {...props} />}</Await>
  }
  return Object.assign(Lazy, { preload })
}

/** The same for a dialog, which has no place on the page in which to wait or to fail. */
export function lazyDialog<P extends { onClose: () => void }>(load: Load<P>) {
  return function LazyDialog(props: P) {
    const { value: Dialog } = useAsync(
      () =>
        load().catch((thrown: unknown) => {
          reportFailure(thrown)
          props.onClose()
        }),
      [],
    )
    return Dialog ? <Dialog {...props} /> : null
  }
}
