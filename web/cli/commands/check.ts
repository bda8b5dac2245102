import { diagnose, type OpenOptions, type Report } from 'parquet-floorplan'
import { EXIT } from '../failure.ts'
import { expandGlobs, isGlob, sourceAt } from '../paths.ts'
import { type SourceFlags, sourceOptions } from '../source.ts'
import { oneLine, print, printJson, progress } from '../terminal.ts'
import { describe, listReadings } from '../text.ts'

interface CheckFlags extends SourceFlags {
  json?: boolean
  strict?: boolean
}

/** A path's report, or why it has none. */
type Outcome = { path: string } & (Report | { error: string })

const warningsOf = ({ findings }: Report) => findings.filter(({ severity }) => severity === 'warning')

function statusOf(outcome: Outcome, { strict }: CheckFlags): number {
  if ('error' in outcome || outcome.findings.some(({ cause }) => cause === 'io')) return EXIT.usageOrIo
  return outcome.verdict !== 'ok' || (strict && warningsOf(outcome).length > 0) ? EXIT.damaged : EXIT.ok
}

function lineOf(outcome: Outcome): string {
  if ('error' in outcome) return oneLine(`${outcome.path}: failed: ${outcome.error}`)
  const causes = [...new Set(warningsOf(outcome).map(({ cause }) => cause))]
  const warnings = causes.length > 0 ? ` Warnings: ${causes.join(', ')}.` : ''
  return oneLine(`${outcome.path}: ${outcome.verdict}: ${outcome.summary}${warnings}`)
}

async function reportOn(path: string, options: OpenOptions): Promise<Report & { path: string }> {
  return { path, ...(await diagnose(await sourceAt(path), { ...options, onProgress: progress('Checking') })) }
}

async function checkOne(path: string, flags: CheckFlags): Promise<void> {
  const report = await reportOn(path, await sourceOptions(flags))
  const { verdict, summary, findings } = report
  process.exitCode = statusOf(report, flags)
  if (flags.json) return printJson(report)
  const readings = findings.flatMap((finding) => (finding.readings ? listReadings(finding.readings) : []))
  print([`${verdict}: ${summary}`, ...findings.map(describe), ...readings].join('\n\n'))
}

/** A path that cannot be read does not stop the others. */
async function checkEach(paths: string[], flags: CheckFlags): Promise<void> {
  const options = await sourceOptions(flags)
  const outcomes: Outcome[] = []
  let worst = EXIT.ok
  for (const path of paths) {
    const outcome = await reportOn(path, options).catch((error: Error) => ({ path, error: error.message }))
    worst = Math.max(worst, statusOf(outcome, flags))
    if (flags.json) outcomes.push(outcome)
    else print(lineOf(outcome))
  }
  process.exitCode = worst
  if (flags.json) printJson(outcomes)
}

export async function check(paths: string[], flags: CheckFlags): Promise<void> {
  if (paths.length === 1 && !isGlob(paths[0])) await checkOne(paths[0], flags)
  else await checkEach(await expandGlobs(paths), flags)
}
