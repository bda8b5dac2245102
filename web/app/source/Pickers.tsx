import { createRef, type TargetedEvent } from 'preact'
import { type Choice, NO_CORRECTIONS, openChoice, reload, reopen } from '../state/document.ts'
import { fromFiles, fromMember } from './choices.ts'

const fileInput = createRef<HTMLInputElement>()
const folderInput = createRef<HTMLInputElement>()

const openFiles = (files: File[]) => openChoice(fromFiles(files))
let receive = openFiles

function ask(input: typeof fileInput, receiver: typeof receive): void {
  receive = receiver
  input.current?.click()
}

export const pickFiles = () => ask(fileInput, openFiles)
export const pickFolder = () => ask(folderInput, openFiles)
export const pickDonor = () => ask(fileInput, ([donor]) => reopen({ donor, salvage: true, ...NO_CORRECTIONS }))
export const removeDonor = () => reopen({ donor: undefined, ...NO_CORRECTIONS })

/** Reads the file again through its handle or address, or else asks for it again. */
export function reloadChoice(chosen: Choice): void {
  if (!chosen.pickedAs) return reload(chosen)
  ask(chosen.pickedAs === 'folder' ? folderInput : fileInput, (files) =>
    reload(chosen.parent ? fromMember(fromFiles(files), chosen.name) : fromFiles(files)),
  )
}

function onPicked({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void {
  const files = [...(input.files ?? [])]
  if (files.length > 0) receive(files)
  receive = openFiles
  // Or choosing the same file again would be no change.
  input.value = ''
}

/** The page's two file inputs, which its buttons click. */
export function Pickers() {
  const shared = { type: 'file', hidden: true, onChange: onPicked, onCancel: () => (receive = openFiles) } as const
  return (
    <>
      <input ref={fileInput} {...shared} multiple />
      <input ref={folderInput} {...shared} {...{ webkitdirectory: true }} />
    </>
  )
}
