import './Fold.css'
import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'

interface Props {
  summary: ComponentChildren
  startsOpen?: boolean
  /** Called only while it is open, so that a tree costs what is shown of it. */
  children: () => ComponentChildren
}

export function Fold({ summary, startsOpen = false, children }: Props) {
  const [isOpen, setOpen] = useState(startsOpen)
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div class="fold-body">{children()}</div>}
    </details>
  )
}
