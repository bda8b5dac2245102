import type { Finding } from 'parquet-floorplan'
import { warn } from './terminal.ts'
import { listReadings } from './text.ts'

export const EXIT = { ok: 0, damaged: 1, usageOrIo: 2 }

const NOT_THE_FILES_FAULT = /^(io|bad-query|E[A-Z_]+)$/
const SALVAGEABLE = ['truncated', 'footer-damaged', 'page-checksum', 'page-damaged', 'zeroed', 'metadata-mismatch']

/** Where salvage itself has failed, its advice no longer speaks of a repair. */
const mayRepair = (finding?: Finding) => !finding?.advice || /repair/i.test(finding.advice)

/** `status` is that of an HTTP answer. */
type Failure = Error & { code?: string; finding?: Finding; status?: number }

export function reportFailure({ code, message, finding, status }: Failure): void {
  warn(`floorplan: ${message}`)
  if (finding?.advice) warn(finding.advice)
  if (finding?.readings) warn(listReadings(finding.readings))
  if (code === 'encrypted') warn('Give the keys with --keys FILE.')
  if (status === 401 && message.includes('hf://')) warn('The token is taken from HF_TOKEN.')
  if (code && SALVAGEABLE.includes(code) && !finding?.readings && mayRepair(finding)) {
    warn('"floorplan check" tells what is lost. "floorplan repair" and "floorplan export --salvage" save the rest.')
  }
  process.exitCode = !code || NOT_THE_FILES_FAULT.test(code) ? EXIT.usageOrIo : EXIT.damaged
}
