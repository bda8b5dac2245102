import { run } from '../../../tests/support/process.ts'

/** What one job cost, and anything else that it has to say. */
export interface Usage {
  cpuSeconds: number
  peakBytes: number
  notes: string[]
}

const REPORT_USAGE = `data:text/javascript,
  if (process.getBuiltinModule('worker_threads').isMainThread) {
    process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))
  }`

/** Runs Node, and measures all of its threads from start to end. Each line that it prints is a note. */
export async function measureNode(args: string[], timeLimitMs: number): Promise<Usage> {
  const options = { timeout: timeLimitMs, killSignal: 'SIGKILL' } as const
  const { status, stdout, stderr } = await run(process.execPath, ['--import', REPORT_USAGE, ...args], options)
  const report = /^usage (.*)$/m.exec(stderr)
  if (!report) throw new Error(status === null ? 'timed out, or was killed' : stderr)
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report[1]) as NodeJS.ResourceUsage
  const notes = stdout.split('\n').filter(Boolean)
  if (status !== 0) notes.push(`FAILS: ${stderr.replace(report[0], '').trim().split('\n')[0].slice(0, 120)}`)
  return { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakBytes: maxRSS * 1024, notes }
}
