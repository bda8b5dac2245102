import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { medians, printHeading, printRow, type Sampler, timed, timeText } from './sample.ts'
import type { Setting } from './setting.ts'

const FILES = ['small', 'taxi']

/** What follows the path. */
const COMMANDS: Record<string, string[]> = {
  info: [],
  count: [],
  head: [],
  schema: [],
  profile: [],
  check: [],
  sql: ['SELECT count(*) FROM data'],
}

const node =
  (...args: string[]): Sampler =>
  () =>
    timed(() => Promise.resolve(execFileSync(process.execPath, args).length))

/** Each command as a whole process, in turns with a Node that does nothing. */
export async function timeCommands(setting: Setting): Promise<void> {
  const { dist, only, runs } = setting.options
  printHeading('command (ms)', ['node -e 0', ...FILES])
  for (const [name, rest] of Object.entries(COMMANDS).filter(([name]) => only.test(name))) {
    const onFiles = FILES.map((file) => node(join(dist, 'cli/floorplan.js'), name, setting.pathOf(file), ...rest))
    printRow(name, (await medians([node('-e', '0'), ...onFiles], runs)).map(timeText))
  }
}
