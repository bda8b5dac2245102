import { diagnose } from 'parquet-floorplan'
import { EXIT } from '../failure.ts'
import { type SourceFlags, sourceOptions } from '../source.ts'
import { print, printJson, progress } from '../terminal.ts'
import { describe, listReadings } from '../text.ts'

export async function check(path: string, flags: SourceFlags & { json?: boolean }): Promise<void> {
  const report = await diagnose(path, { ...(await sourceOptions(flags)), onProgress: progress('Checking') })
  const { verdict, summary, findings } = report
  if (findings.some(({ cause }) => cause === 'io')) process.exitCode = EXIT.usageOrIo
  else process.exitCode = verdict === 'ok' ? EXIT.ok : EXIT.damaged

  if (flags.json) return printJson(report)
  const readings = findings.flatMap((finding) => (finding.readings ? listReadings(finding.readings) : []))
  print([`${verdict}: ${summary}`, ...findings.map(describe), ...readings].join('\n\n'))
}
