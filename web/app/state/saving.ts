import type { Table } from 'parquet-floorplan'

const saves = new Set<Promise<unknown>>()

const askBeforeLeaving = (event: Event) => event.preventDefault()

/** Until `save` has settled, no table is closed, and the browser asks before it leaves the page. */
export function protect(save: Promise<unknown>): void {
  const release = () => {
    saves.delete(save)
    if (saves.size === 0) removeEventListener('beforeunload', askBeforeLeaving)
  }
  saves.add(save)
  addEventListener('beforeunload', askBeforeLeaving)
  save.then(release, release)
}

/** Closes a table that is no longer shown, once the saves that may be reading it have ended. */
export function retire(table: Table | undefined): void {
  if (saves.size === 0) table?.close()
  else void Promise.allSettled(saves).then(() => table?.close())
}
