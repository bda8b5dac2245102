import { InvalidArgumentError, Option } from 'commander'

export const FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'parquet', 'arrow'] as const

export const upTo = (most: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) > most) throw new InvalidArgumentError(`Give a whole number up to ${most}.`)
  return Number(text)
}
export const whole = upTo(Number.MAX_SAFE_INTEGER)
export const repeatable = (text: string, earlier: string[] = []) => [...earlier, text]

const repeated = (flags: string, summary: string) =>
  new Option(flags, `${summary}; may be repeated`).argParser(repeatable)

// The options that several commands share.
export const where = repeated('--where <text>', 'keep the rows that meet a SQL WHERE clause')
export const search = new Option('--search <text>', 'keep the rows in which a cell contains the text')
export const columns = repeated('--columns <a,b>', 'the columns to take')
export const sort = repeated('--sort <column[:desc]>', 'sort by a column')
export const raw = new Option('--raw', "do not put ' before text that a spreadsheet would run")
export const salvage = new Option('--salvage', 'leave out what is damaged, instead of failing')
export const json = new Option('--json', 'print JSON, for a program')
export const jsonFormat = new Option('--json', 'the same as --format json').implies({ format: 'json' })

export const format = (otherwise: string) =>
  new Option('--format <name>', `(default: the output's extension, else ${otherwise})`).choices(FORMATS)

export const at = () =>
  new Option('--at <version|time>', 'of a Delta or Iceberg table: a version, or the one current at an ISO 8601 time')

/** Those of every command that opens a table. */
export const OPENING = [
  at(),
  new Option('--keys <file>', 'decryption keys, as JSON: {"footer": HEX, "columns": {NAME: HEX}, "aadPrefix": TEXT}'),
  new Option('--donor <file>', 'a healthy file from the same writer, whose schema stands in for a lost footer'),
  new Option('--reading <n>', 'where a file without a footer can be read in several ways, the one to take').argParser(
    whole,
  ),
  new Option('--column-count <n>', 'how many columns a file without a footer has').argParser(whole),
].map((option) => option.helpGroup('Opening:'))
