import type { Progress } from 'parquet-floorplan'

const CLEAR_LINE = '\r\x1b[K'
const PROGRESS_INTERVAL_MS = 100

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Text from a file could otherwise drive the terminal that shows it. */
export const inert = (text: string) => text.replace(/(?![\n\t])\p{Cc}/gu, escape)
export const oneLine = (text: string) => text.replace(/\p{Cc}/gu, escape)

/** A terminal that does not know its size, as under `script` or in a container, says 0. */
export const terminalWidth = () => (process.stdout.isTTY ? process.stdout.columns || 80 : undefined)

let progressShown = false

export function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE)
  progressShown = false
}
process.on('exit', clearProgress)

/** Draws only on a terminal, and only for work that takes a while. */
export function progress(label: string): (progress: Progress) => void {
  let drawnAt = performance.now()
  return ({ done, total }) => {
    if (!process.stderr.isTTY || !total || performance.now() - drawnAt < PROGRESS_INTERVAL_MS) return
    drawnAt = performance.now()
    progressShown = true
    process.stderr.write(`${CLEAR_LINE}${label} ${Math.floor((100 * done) / total)}%`)
  }
}

function writeLine(stream: NodeJS.WriteStream, text: string): void {
  clearProgress()
  stream.write(`${inert(text)}\n`)
}

export const print = (text: string) => writeLine(process.stdout, text)
export const warn = (text: string) => writeLine(process.stderr, text)
export const printJson = (value: unknown) => print(JSON.stringify(value, null, 2))
