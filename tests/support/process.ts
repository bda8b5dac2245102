import { spawn, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import type { TestContext } from 'node:test'
import { ROOT } from './fixtures.ts'

export const FLOORPLAN = join(ROOT, 'dist/cli/floorplan.js')

/** Far beyond any run's need: it only turns a hang into a failure. */
const GIVE_UP_MS = 900_000

export async function run(command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(command, args, { cwd: ROOT, timeout: GIVE_UP_MS, ...options, stdio: ['ignore', 'pipe', 'pipe'] })
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { status: child.exitCode, stdout, stderr }
}

/** Gives what the command printed, and fails if it does. */
export async function succeed(command: string, args: string[], options?: SpawnOptions): Promise<string> {
  const { status, stdout, stderr } = await run(command, args, options)
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${status}:\n${stdout}${stderr}`)
  return stdout
}

export const floorplan = (...args: string[]) => run(FLOORPLAN, args)

/** Runs a module's text in a process of its own, as `node -e` does. */
export const runScript = (code: string, nodeFlags: string[] = [], options?: SpawnOptions) =>
  succeed(process.execPath, [...nodeFlags, '--input-type=module', '--eval', code], options)

/** Starts the viewer's server until the test ends, and gives the address that it prints. */
export async function startViewer(
  t: TestContext,
  args: string[],
  { command = FLOORPLAN, env = process.env } = {},
): Promise<string> {
  const child = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'inherit'] })
  t.after(() => child.kill())
  for await (const line of createInterface(child.stdout)) return line
  throw new Error('The viewer printed no address.')
}

/** Runs a line of bash, in which `$0` is the command and `$1` onwards are the arguments. */
export const shell = (line: string, ...args: string[]) =>
  run('bash', ['-o', 'pipefail', '-c', line, FLOORPLAN, ...args])

const ON_TERMINAL = `
import pty, sys
pty.spawn(['bash', '-c', 'stty cols "$0"; exec "$@"', *sys.argv[1:]])`

/** What the command shows on a terminal that is so many characters wide. */
export async function onTerminal(width: number, ...args: string[]): Promise<string> {
  const { stdout } = await run('python3', ['-c', ON_TERMINAL, String(width), FLOORPLAN, ...args])
  return stdout.replaceAll('\r\n', '\n')
}
