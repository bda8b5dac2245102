import { type ComponentChildren, createContext } from 'preact'
import { useContext, useMemo, useState } from 'preact/hooks'

interface Keeper {
  store: Map<string, unknown>
  path: string
}

const KeeperContext = createContext<Keeper | undefined>(undefined)

interface Props {
  /** Tells what is inside from its siblings. */
  id: string | number
  /** By default that of the `Keeping` around it. */
  store?: Keeper['store']
  children: ComponentChildren
}

/** Lets `useKept` inside it find its state again after it has been off the page. */
export function Keeping({ id, store: own, children }: Props) {
  const outer = useContext(KeeperContext)
  const store = own ?? outer?.store
  const keeper = useMemo(() => store && { store, path: `${outer?.path ?? ''}/${id}` }, [store, outer, id])
  return <KeeperContext.Provider value={keeper}>{children}</KeeperContext.Provider>
}

/** Like `useState`, and just that outside any `Keeping`. */
export function useKept<T>(id: string | number, initial: T): [T, (value: T) => void] {
  const keeper = useContext(KeeperContext)
  const key = `${keeper?.path}:${id}`
  const [value, setValue] = useState(() => (keeper?.store.has(key) ? (keeper.store.get(key) as T) : initial))
  const keep = (next: T) => {
    keeper?.store.set(key, next)
    setValue(next)
  }
  return [value, keep]
}
