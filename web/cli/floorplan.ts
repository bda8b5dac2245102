#!/usr/bin/env node
import { CommanderError } from 'commander'
import { warmUp } from 'parquet-floorplan'
import { EXIT, reportFailure } from './failure.ts'
import { runProgram } from './program.ts'

// V8 would check all of the core before it runs any, and Node would wait at its exit for code that was optimised too
// late to be of use. A large job soon passes the higher budget.
process.getBuiltinModule('node:v8').setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=13000000')
// Starting a worker would take longer than all else that a small file needs.
warmUp({ onThisThread: true })

// Leaving through `exit` runs the handlers that delete an unfinished output.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + process.getBuiltinModule('node:os').constants.signals[signal]))
}

// A pipe that closes early does not end a check, whose exit status must still be true.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  reportFailure(error)
  process.exit()
})

void runProgram(process.argv.slice(2)).catch((error: Error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usageOrIo
  else reportFailure(error)
})
