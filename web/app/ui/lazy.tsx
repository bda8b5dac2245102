import { signal } from '@preact/signals'
import type { FunctionComponent } from 'preact'
import { Await } from './states.tsx'
import { type Async, toError } from './useAsync.ts'

/** A component whose code is fetched when it is first drawn, or earlier by `preload`. */
export function lazy<P extends object>(load: () => Promise<FunctionComponent<P>>) {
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
    return <Await answer={code.value}>{(Component) => <Component {...props} />}</Await>
  }
  return Object.assign(Lazy, { preload })
}
