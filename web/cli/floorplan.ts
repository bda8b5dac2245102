#!/usr/bin/env node
import { CommanderError } from 'commander'
import { EXIT, reportFailure } from './failure.ts'
import { runProgram } from './program.ts'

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

await runProgram(process.argv.slice(2)).catch((error: Error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usageOrIo
  else reportFailure(error)
})
