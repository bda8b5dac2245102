import './Dialog.css'
import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button } from './Button.tsx'
import { clamp } from './numbers.ts'
import type { Point } from './point.ts'

const SCREEN_MARGIN = 8

let beganInDialog = false

/** The first click of a double click may close a dialog, and the second must not land on what was behind it. */
function keepClicksInDialog(event: MouseEvent): void {
  const isInDialog = event.target instanceof Element && event.target.closest('dialog') !== null
  if (event.type === 'mousedown' && event.detail <= 1) beganInDialog = isInDialog
  if (event.detail <= 1 || !beganInDialog || isInDialog) return
  event.preventDefault()
  event.stopPropagation()
}

for (const type of ['mousedown', 'click', 'dblclick'] as const) addEventListener(type, keepClicksInDialog, true)

interface Props {
  title: string
  /** Makes it a bare pop-up at this point, not a titled box in the middle of the page. */
  at?: Point
  onClose: () => void
  children: ComponentChildren
}

export function Dialog({ title, at, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null)

  useLayoutEffect(() => {
    const dialog = ref.current
    if (!dialog) return
    dialog.showModal()
    if (at) {
      dialog.style.left = `${clamp(at.x, SCREEN_MARGIN, innerWidth - dialog.offsetWidth - SCREEN_MARGIN)}px`
      dialog.style.top = `${clamp(at.y, SCREEN_MARGIN, innerHeight - dialog.offsetHeight - SCREEN_MARGIN)}px`
    }
    // Closing it, and not just removing it, gives the focus back.
    return () => dialog.close()
  }, [at])

  return (
    <dialog
      ref={ref}
      class={at ? 'popup' : 'modal'}
      aria-label={title}
      onCancel={onClose}
      onClick={(event) => event.target === event.currentTarget && onClose()}
    >
      {at ? (
        children
      ) : (
        <div class="modal-body stack">
          <h2>{title}</h2>
          {children}
          <Button icon="close" label="Close" onClick={onClose} />
        </div>
      )}
    </dialog>
  )
}
