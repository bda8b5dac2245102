import { type CallOptions, createSpool, type Progress } from 'parquet-floorplan'
import { protect } from '../state/saving.ts'
import { download } from '../ui/download.ts'
import { formatBytes, plural } from '../ui/format.ts'
import { dismiss, notify } from '../ui/notices.ts'
import { toError } from '../ui/useAsync.ts'
import { guardedNote } from './guarded.ts'

type Produce = (options: CallOptions) => ReadableStream<Uint8Array>

/** Spools the whole output before the download starts, so that a failure leaves no file that looks whole. */
async function spoolAndDownload(name: string, produce: Produce, options: CallOptions): Promise<number> {
  const spool = await createSpool()
  try {
    const sink = new WritableStream<Uint8Array<ArrayBuffer>>({ write: (bytes) => spool.write(bytes) })
    await produce(options).pipeTo(sink, { signal: options.signal })
    const { origin, size } = await spool.finish(name)
    if (origin.kind !== 'blob') throw new Error('The output cannot be downloaded.')
    download(origin.blob, name, () => void spool.remove())
    return size
  } catch (error) {
    await spool.remove()
    throw error
  }
}

/** Saves an export or a repair as a download, with progress and a way to cancel. */
export function save(name: string, produce: Produce): void {
  const controller = new AbortController()
  const { signal } = controller
  let last: Partial<Progress> = {}
  const onProgress = (progress: Progress) => {
    last = progress
    if (!signal.aborted)
      notify(
        { text: `Writing ${name}`, progress, action: { label: 'Cancel', run: () => controller.abort() } },
        controller,
      )
  }
  onProgress({ done: 0, total: 0 })
  const saving = spoolAndDownload(name, produce, { signal, onProgress })
  protect(saving)
  saving.then(
    (size) => {
      const { guarded = 0, dropped } = last
      const loss = dropped ? ` It leaves out ${plural(dropped, 'row')} with a lost or locked cell.` : ''
      const text = `Saved ${name}, ${formatBytes(size)}.${loss}${guardedNote(guarded)}`
      notify({ text, isFailure: !!dropped }, controller)
    },
    (thrown: unknown) =>
      signal.aborted
        ? dismiss(controller)
        : notify({ text: `${name} was not saved. ${toError(thrown).message}`, isFailure: true }, controller),
  )
}
