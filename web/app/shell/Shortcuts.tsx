import { useLayoutEffect, useState } from 'preact/hooks'
import { Button } from '../ui/Button.tsx'
import { lazyDialog } from '../ui/lazy.tsx'

const ShortcutList = lazyDialog(async () => (await import('./ShortcutList.tsx')).ShortcutList)

/** A control names its own shortcut in `aria-keyshortcuts`, so a key works just when its control is on screen. */
function onKeyDown(event: KeyboardEvent): void {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey
  const isTyping = event.target instanceof Element && event.target.closest('input, select, dialog, .editor')
  if (
    event.key === 'Escape' &&
    !event.defaultPrevented &&
    event.target instanceof HTMLInputElement &&
    !event.target.closest('dialog')
  )
    event.target.blur()
  if (event.defaultPrevented || isCommand || isTyping) return
  const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)
  if (!control) return
  event.preventDefault()
  if (control instanceof HTMLInputElement) {
    control.focus()
    control.select()
  } else control.click()
}

export function Shortcuts() {
  const [isListed, setListed] = useState(false)
  useLayoutEffect(() => addEventListener('keydown', onKeyDown), [])
  return (
    <>
      <Button icon="keyboard" label="Keyboard shortcuts" shortcut="?" onClick={() => setListed(true)} />
      {isListed && <ShortcutList onClose={() => setListed(false)} />}
    </>
  )
}
