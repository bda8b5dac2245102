import type { TargetedEvent } from 'preact'
import { useRef } from 'preact/hooks'
import { AddressForm } from '../source/AddressForm.tsx'
import { fromFiles, fromUrl } from '../source/choices.ts'
import { compareWithChoice } from '../state/comparison.ts'
import type { Choice } from '../state/document.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'

/** Asks for the table to compare the open one with. */
export function CompareDialog({ onClose }: { onClose: () => void }) {
  const files = useRef<HTMLInputElement>(null)
  const folder = useRef<HTMLInputElement>(null)
  const choose = (choice: Choice) => {
    onClose()
    compareWithChoice(choice)
  }
  const onChange = ({ currentTarget }: TargetedEvent<HTMLInputElement>) => {
    if (currentTarget.files?.length) choose(fromFiles([...currentTarget.files]))
  }
  // An input's own `cancel` bubbles, and would close the dialog too.
  const shared = { type: 'file', hidden: true, onChange, onCancel: (event: Event) => event.stopPropagation() } as const
  return (
    <Dialog title="Compare with" onClose={onClose}>
      <p class="muted">See which columns and rows differ, and why the size has changed.</p>
      <div class="cluster">
        <Button primary icon="file" onClick={() => files.current?.click()}>
          Choose a file
        </Button>
        <Button icon="folder" onClick={() => folder.current?.click()}>
          Choose a folder
        </Button>
        <input ref={files} {...shared} multiple />
        <input ref={folder} {...shared} {...{ webkitdirectory: true }} />
      </div>
      <AddressForm action="Compare" onSubmit={(typed) => choose(fromUrl(typed))} />
    </Dialog>
  )
}
