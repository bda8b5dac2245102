import type { Choice } from '../state/document.ts'
import { fromFiles, nameOf, sourceOf } from './choices.ts'

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const children: FileSystemEntry[] = []
  // A reader gives a hundred or so at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (some.length === 0) return children
    children.push(...some)
  }
}

async function filesOf(entries: FileSystemEntry[]): Promise<File[]> {
  const read = async (entry: FileSystemEntry) => {
    if (entry.isDirectory) return filesOf(await childrenOf(entry as FileSystemDirectoryEntry))
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    const path = entry.fullPath.slice(1)
    // Each file is named as in a folder that was chosen, so that the two open alike.
    return [path.includes('/') ? Object.defineProperty(file, 'webkitRelativePath', { value: path }) : file]
  }
  return (await Promise.all(entries.map(read))).flat()
}

/** A dropped file or folder comes with a handle, through which it can be read again after it changes. */
export function fromDrop(transfer: DataTransfer): Choice | undefined {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? [])
  // What is dragged from another program, and not from the disk, has none.
  if (entries.length === 0) return transfer.files.length > 0 ? fromFiles([...transfer.files]) : undefined
  return { name: nameOf(entries.map((entry) => entry.name)), load: async () => sourceOf(await filesOf(entries)) }
}
