import './Fold.css'
import type { ComponentChildren } from 'preact'
import { Keeping, useKept } from './kept.tsx'

interface Props {
  /** Tells it from its siblings, where its state is kept. */
  id?: string | number
  summary: ComponentChildren
  startsOpen?: boolean
  /** Called only while it is open, so that a tree costs what is shown of it. */
  children: () => ComponentChildren
}

export function Fold({ id = '', summary, startsOpen = false, children }: Props) {
  const [isOpen, setOpen] = useKept(`fold ${id}`, startsOpen)
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && (
        <div class="fold-body">
          <Keeping id={id}>{children()}</Keeping>
        </div>
      )}
    </details>
  )
}
