import { signal } from '@preact/signals'
import type { TargetedKeyboardEvent } from 'preact'
import { Dialog } from './Dialog.tsx'
import type { Point } from './point.ts'

interface MenuItem {
  label: string
  run: () => void
}

const shown = signal<{ title: string; at: Point; groups: MenuItem[][] }>()
const close = () => (shown.value = undefined)

/** An item that does not apply may be given as `false`. */
export function openMenu(title: string, at: Point, groups: (MenuItem | false)[][]): void {
  const offered = groups.map((group) => group.filter((item) => item !== false))
  shown.value = { title, at, groups: offered.filter((group) => group.length > 0) }
}

function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll('button')]
  const current = items.findIndex((item) => item === document.activeElement)
  const next = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: -1 }[event.key]
  if (next === undefined) return
  event.preventDefault()
  items.at(next % items.length)?.focus()
}

/** The page's one menu, wherever it was last opened. */
export function Menu() {
  if (!shown.value) return null
  const { title, at, groups } = shown.value
  const choose = (item: MenuItem) => {
    close()
    item.run()
  }
  return (
    <Dialog title={title} at={at} onClose={close}>
      <div class="menu" role="menu" aria-label={title} onKeyDown={moveFocus}>
        {groups.map((group, position) => (
          <div key={position} role="group">
            {group.map((item) => (
              <button key={item.label} role="menuitem" class="clip" onClick={() => choose(item)}>
                {item.label}
              </button>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  )
}
