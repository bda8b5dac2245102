import type { Finding } from 'parquet-floorplan'
import { warn } from './terminal.ts'
import { listReadings } from './text.ts'

export const EXIT = { ok: 0, damaged: 1, usageOrIo: 2 }

const NOT_THE_FILES_FAULT = /^(io|bad-query|E[A-Z_]+)$/
const SALVAGEABLE = ['truncated', 'footer-damaged', 'page-checksum', 'page-damaged', 'zeroed', 'metadata-mismatch']

/** Where salvage itself has failed, its advice no longer speaks of a repair. */
const mayRepair = (finding?: Finding) => !finding?.advice || /repair/i.test(finding.advice)

export function reportFailure({ code, message, finding }: Error & { code?: string; finding?: Finding }): void {
  warn(`floorplan: ${message}`)
  if (finding?.advice) warn(finding.advice)
  if (finding?.readings) warn(listReadings(finding.readings))
  if (code === 'encrypted') warn('Give the keys with --keys FILE.')
  if (code && SALVAGEABLE.includes(code) && !finding?.readings && mayRepair(finding)) {
    warn('"floorplan check" tells what is lost. "floorplan repair" and "floorplan export --salvage" save the rest.')
  }
  process.exitCode = !code || NOT_THE_FILES_FAULT.test(code) ? EXIT.usageOrIo : EXIT.damaged
}
