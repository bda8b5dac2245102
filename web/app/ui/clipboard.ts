import { notify, reportFailure } from './notices.ts'

/** Takes a promise because Safari allows the write only during the click, before the text is ready. */
export function copy(text: string | Promise<string>, describe: () => string): void {
  const write = async () => {
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: 'text/plain' }))
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])])
    notify({ text: `Copied ${describe()}` })
  }
  write().catch(reportFailure)
}
