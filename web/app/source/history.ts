import { batch, effect } from '@preact/signals'
import { type Choice, choice, closeDocument, visits } from '../state/document.ts'
import { linkToView, openFragment, openView, writeView } from './link.ts'

/** Safari throws after a hundred changes of address in a few seconds, which a held key would reach. */
const ADDRESS_DELAY_MS = 150

/** What the entries of the browser's history showed last, by their state. No address can name a local file. */
const entries = new Map<unknown, { chosen: Choice; view: URLSearchParams }>()
/** The visit that the current entry stands for. */
let entered = 0
let entry: unknown
let entryCount = 0

/** The time keeps it apart from the entries of before the page was reloaded. */
const newEntry = () => `${performance.timeOrigin}-${++entryCount}`

/** Goes somewhere without a new entry, because the browser has moved already or has only just arrived. */
export function goInPlace(go: () => void): void {
  batch(() => {
    go()
    entered = visits.peek()
    history.replaceState((entry = history.state ?? newEntry()), '')
  })
}

function showEntry(): void {
  const known = entries.get(history.state)
  if (known) openView(known.chosen, known.view)
  else if (!openFragment()) closeDocument()
}

/** Opens what the address names, keeps the address true to the view, and gives Back an entry for each file. */
export function followHistory(): void {
  goInPlace(openFragment)
  // This also comes when only the fragment is changed by hand.
  addEventListener('popstate', () => goInPlace(showEntry))
  effect(() => {
    const address = linkToView()
    if (visits.value !== entered) {
      entered = visits.value
      history.pushState((entry = newEntry()), '', address)
    }
    if (choice.value) entries.set(entry, { chosen: choice.value, view: writeView() })
    const timer = setTimeout(() => history.replaceState(entry, '', address), ADDRESS_DELAY_MS)
    return () => clearTimeout(timer)
  })
}
