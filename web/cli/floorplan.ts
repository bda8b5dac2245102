#!/usr/bin/env node
import { constants } from 'node:os'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { description, version } from '../../package.json' with { type: 'json' }
import { check } from './commands/check.ts'
import { exportRows, FORMATS } from './commands/export.ts'
import { info } from './commands/info.ts'
import { repair } from './commands/repair.ts'
import { sql } from './commands/sql.ts'
import type { ViewFlags } from './commands/view.ts'
import { EXIT, reportFailure } from './failure.ts'

const upTo = (most: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) > most) throw new InvalidArgumentError(`Give a whole number up to ${most}.`)
  return Number(text)
}
const count = upTo(Number.MAX_SAFE_INTEGER)
const repeatable = (text: string, earlier: string[] = []) => [...earlier, text]

const program = new Command('floorplan')
  .description(`${description}.\nWithout a command, serves the viewer on this machine, with PATH opened.`)
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .showHelpAfterError('Add --help for usage.')
  .usage('[options] [path]\n       floorplan <command> [options] <path>')
  .argument('[path]', 'a Parquet file, or a folder of them')
  .option('--port <number>', 'the port to listen on (default: any free one)', upTo(65535))
  .option('--no-open', 'do not start a browser')
  .action(async (path: string | undefined, flags: ViewFlags) => (await import('./commands/view.ts')).view(path, flags))

const reader = (name: string, summary: string) =>
  program
    .command(name)
    .description(summary)
    .argument('<path>', 'a Parquet file, a folder of them, or a URL')
    .option('--donor <file>', 'a healthy file from the same writer, whose schema stands in for a lost footer')
    .option('--reading <n>', 'where a file without a footer can be read in several ways, the one to take', count)
    .option('--column-count <n>', 'how many columns a file without a footer has', count)
    .option('--keys <file>', 'decryption keys, as JSON: {"footer": HEX, "columns": {NAME: HEX}, "aadPrefix": TEXT}')

reader('info', 'print the schema, row groups and sizes').option('--json', 'print all of it as JSON').action(info)

reader('check', 'check every page; exit with 0 if sound, 1 if damaged or unreadable, 2 on a usage or I/O error')
  .option('--json', 'print the report as JSON')
  .action(check)

reader('repair', 'write a valid Parquet file of every complete row')
  .requiredOption('-o, --output <file>', 'where to write it')
  .option('--partial', 'keep every row, with lost cells as null and named in a column _lost')
  .option('--drop-lost-columns', 'keep every row, and leave out the columns that have lost cells')
  .action(repair)

reader('export', 'write rows, by default as CSV to standard output')
  .addOption(new Option('--format <name>', "(default: the output's extension, else csv)").choices(FORMATS))
  .option('--where <text>', 'keep the rows that meet a SQL WHERE clause; may be repeated', repeatable)
  .option('--search <text>', 'keep the rows in which a cell contains the text')
  .option('--columns <a,b>', 'the columns to write; may be repeated', repeatable)
  .option('--sort <column[:desc]>', 'sort by a column; may be repeated', repeatable)
  .option('--offset <n>', 'skip this many rows', count)
  .option('--limit <n>', 'write at most this many rows', count)
  .option('--raw', "do not put ' before text that a spreadsheet would run")
  .option('--salvage', 'leave out the rows that are damaged, instead of failing')
  .option('-o, --output <file>', 'where to write them')
  .action(exportRows)

reader('sql', 'run a SELECT over the table, which is called data')
  .argument('<query>', 'the text of the query')
  .addOption(
    new Option('--format <name>', "(default: the output's extension; else a table on a terminal, or csv)").choices(
      FORMATS,
    ),
  )
  .option('--raw', "do not put ' before text that a spreadsheet would run")
  .option('--salvage', 'leave out the rows that are damaged, instead of failing')
  .option('-o, --output <file>', 'where to write the result')
  .action(sql)

// Leaving through `exit` runs the handlers that delete an unfinished output.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]))
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error)
  process.exit()
})

await program.parseAsync().catch((error: Error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usageOrIo
  else reportFailure(error)
})
