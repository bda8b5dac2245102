import { Command, Option } from 'commander'
import { description, version } from '../../package.json' with { type: 'json' }
import { nodeFs } from '../lib/sources/platform.ts'
import { check } from './commands/check.ts'
import { count } from './commands/count.ts'
import { head } from './commands/head.ts'
import { info } from './commands/info.ts'
import { profile } from './commands/profile.ts'
import { schema } from './commands/schema.ts'
import * as options from './options.ts'

const PATHS = 'files, folders, quoted globs, URLs, s3://… or hf://… addresses, or - for standard input'

const example = (...lines: string[]) => `\nExample:\n${lines.map((line) => `  floorplan ${line}`).join('\n')}`

/** Loads a command when it is run, so that the quick ones do not wait for what the others need. */
const later =
  <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<void>>) =>
  async (...args: Args) =>
    (await load())(...args)

const program = new Command('floorplan')
  .description(`${description}.\nWithout a command, serves the viewer on this machine, with the paths opened.`)
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .showHelpAfterError('Add --help for usage.')
  .usage('[options] [paths...]\n       floorplan <command> [options] <paths...>')
  .helpCommand(true)
  .addHelpText('after', example('trips.parquet', 'head s3://bucket/trips/'))

/** A command that opens a table. */
function reader(name: string, summary: string, sample: string): Command {
  const command = program
    .command(name)
    .description(summary)
    .addHelpText('after', example(`${name} ${sample}`))
  for (const option of options.OPENING) command.addOption(option)
  return command
}

const tableReader = (name: string, summary: string, sample: string) =>
  reader(name, summary, sample).argument('<paths...>', `one table: ${PATHS}`)

tableReader('head', 'print the first rows', 'trips.parquet -n 5 --columns id,fare')
  .option('-n, --rows <n>', 'how many', options.whole, 10)
  .addOption(options.columns)
  .addOption(options.where)
  .addOption(options.search)
  .addOption(options.sort)
  .addOption(options.salvage)
  .addOption(options.json)
  .action(head)

tableReader('count', 'print the number of rows', `'trips/*.parquet' --where "fare > 80"`)
  .addOption(options.where)
  .addOption(options.search)
  .addOption(options.json)
  .action(count)

tableReader('schema', "print the columns' names and types", 'trips.parquet').addOption(options.json).action(schema)

tableReader('profile', "print each column's counts, range and mean", 'trips.parquet --columns city,fare')
  .addOption(options.columns)
  .addOption(options.where)
  .addOption(options.search)
  .addOption(options.salvage)
  .addOption(options.json)
  .action(profile)

tableReader('info', 'print the schema, row groups, sizes and advice', 'trips.parquet')
  .addOption(options.json)
  .action(info)

reader('check', 'check every page; exit with 0 if sound, 1 if not, 2 on a usage or I/O error', '--strict *.parquet')
  .argument('<paths...>', `each checked by itself: ${PATHS}`)
  .option('--strict', 'exit with 1 for a warning too')
  .addOption(options.json)
  .action(check)

tableReader('repair', 'write a valid Parquet file of every complete row', 'broken.parquet -o repaired.parquet')
  .requiredOption('-o, --output <file>', 'where to write it')
  .option('--partial', 'keep every row, with lost cells as null and named in a column _lost')
  .option('--drop-lost-columns', 'keep every row, and leave out the columns that have lost cells')
  .addOption(options.json)
  .action(later(async () => (await import('./commands/repair.ts')).repair))

tableReader('export', 'write rows, by default as CSV to standard output', `trips.parquet --where "paid" -o paid.csv`)
  .option('-o, --output <file>', 'where to write them')
  .addOption(options.format('csv'))
  .addOption(options.jsonFormat)
  .addOption(options.columns)
  .addOption(options.where)
  .addOption(options.search)
  .addOption(options.sort)
  .option('--offset <n>', 'skip this many rows', options.whole)
  .option('--limit <n>', 'write at most this many rows', options.whole)
  .addOption(options.raw)
  .addOption(options.salvage)
  .action(later(async () => (await import('./commands/export.ts')).exportRows))

reader('sql', 'run a SELECT over the table, which is called data', `trips.parquet "SELECT city, count(*) GROUP BY 1"`)
  .usage('[options] <paths...> <query>')
  .argument('<path>', `one table: ${PATHS}`)
  .argument('<query...>', 'the text of the query, after any more paths')
  .option('-o, --output <file>', 'where to write the result')
  .addOption(options.format('a table on a terminal, or csv'))
  .addOption(options.jsonFormat)
  .addOption(options.raw)
  .addOption(options.salvage)
  .action(async (path: string, rest: string[], flags: object) =>
    (await import('./commands/sql.ts')).sql([path, ...rest.slice(0, -1)], rest.at(-1)!, flags),
  )

reader(
  'diff',
  'compare two tables; exit with 0 if they are the same, 1 if not, 2 on an error',
  'old.parquet new.parquet --key id',
)
  .argument('<before>', `a table: one of ${PATHS}`)
  .argument('<after>', 'the table to compare it with')
  .option('--since <version|time>', 'as --at, for the first table alone')
  .option('--key <a,b>', 'the columns that pair rows; may be repeated', options.repeatable)
  .option('--tolerance <x>', 'with a key, the relative difference up to which two floats agree', Number)
  .addOption(
    new Option('--schema-only', 'compare the columns, and read no row').conflicts(['key', 'tolerance', 'output']),
  )
  .option('-n, --rows <n>', 'how many changed rows to print', options.whole, 10)
  .option('-o, --output <file>', 'where to write all the changed rows')
  .addOption(options.format('csv'))
  .addOption(options.raw)
  .addOption(options.json)
  .action(later(async () => (await import('./commands/diff.ts')).diff))

tableReader('rewrite', 'write the same rows as one Parquet file, better laid out', 'trips/ -o trips.parquet --sort day')
  .option('-o, --output <file>', 'where to write it')
  .addOption(
    new Option('--codec <name>', 'how to compress')
      .choices(['zstd', 'snappy', 'gzip', 'lz4_raw', 'none'])
      .default('zstd'),
  )
  .option('--level <n>', 'from 1 to 22 for zstd (default: 3), or to 12 for gzip (default: 6)', options.whole)
  .option(
    '--row-group-rows <n>',
    'the rows in a row group (default: by their width, up to about a million)',
    options.whole,
  )
  .addOption(options.sort)
  .option('--bloom <a,b>', 'the columns that get Bloom filters; may be repeated', options.repeatable)
  .option('--basic-encodings', 'use only PLAIN and dictionaries, for old readers')
  .option('--dry-run', 'predict the sizes, and write nothing')
  .addOption(options.json)
  .action(later(async () => (await import('./commands/rewrite.ts')).rewrite))

/** A plain word that names no file is a command, even a mistyped one, for which Commander then suggests the right one. */
const isCommand = (word = '') => /^[a-z]+$/i.test(word) && !nodeFs().existsSync(word)

export async function runProgram(args: string[]): Promise<void> {
  if (isCommand(args[0]) && args[0] !== 'help') {
    program.showHelpAfterError('No file or folder has that name either. Add --help for usage.')
  } else {
    program
      .argument('[paths...]', `one table: ${PATHS}`)
      .addOption(options.at())
      .option('--port <number>', 'the port to listen on (default: any free one)', options.upTo(65535))
      .option('--no-open', 'do not start a browser')
      .option('--json', 'print the address as JSON')
      .action(later(async () => (await import('./commands/view.ts')).view))
  }
  await program.parseAsync(args, { from: 'user' })
}
