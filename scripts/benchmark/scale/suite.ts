import { existsSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'rolldown'
import * as steps from '../page-steps.ts'
import { printHeading, printRow } from '../sample.ts'
import type { Setting } from '../setting.ts'
import { SORTED } from '../tasks.ts'
import type { Job } from './jobs.ts'
import { PAIRS, PARTITION } from './queries.ts'
import { measureNode, type Usage } from './usage.ts'

type Measure = (setting: Setting, path: string) => Promise<Usage>

interface Row {
  /** Of the larger size. The smaller is the same name with `-tenth`. */
  file: string
  measure: Measure
  /** The same job for DuckDB, given where to read and where to write. */
  sql?: (input: string, output: string) => string
}

/** These jobs are long, so the time limit of a sample is multiplied by this. */
const PATIENCE = 20
const timeLimitOf = (setting: Setting) => PATIENCE * setting.options.timeLimitMs

function inLibrary(job: Job): Measure {
  return (setting, source) => {
    const args = [join(setting.scratch, 'jobs.mjs'), join(setting.options.dist, 'lib/index.js'), job, source]
    return measureNode(args, timeLimitOf(setting))
  }
}

function atUrl(job: Job): Measure {
  return async (setting, path) => {
    const before = setting.bytesServed
    const usage = await inLibrary(job)(setting, `${setting.origin}/remote/${basename(path)}`)
    const fetched = setting.bytesServed - before
    usage.notes.push(
      `fetched ${(fetched / 1e6).toFixed(0)} MB, ${(fetched / statSync(path).size).toFixed(2)} of the file`,
    )
    return usage
  }
}

function inCommand(command: string, ...flags: string[]): Measure {
  return (setting, path) => {
    const args = [join(setting.options.dist, 'cli/floorplan.js'), command, path, ...flags]
    return measureNode([...args, '-o', '/dev/null'], timeLimitOf(setting))
  }
}

/** Opens the file in the page, and waits for the check and the headers' profiles. */
const inPage: Measure = async (setting, path) => {
  const usage: Usage = { cpuSeconds: NaN, peakBytes: NaN, notes: [] }
  const { peakBytes = NaN, failed } = await setting.inPage(async (page) => {
    await page.goto(`${setting.origin}/dist/site/`)
    await steps.check(page, path)
    // The page is idle once it has used next to no time for a second.
    for (let before = -1; !(usage.cpuSeconds - before < 0.05); await page.waitForTimeout(1000)) {
      before = usage.cpuSeconds
      usage.cpuSeconds = await setting.cpuSecondsOfPage()
    }
    return {}
  }, timeLimitOf(setting))
  return { ...usage, peakBytes, notes: failed ? [`FAILS: ${failed}`] : [] }
}

const sortedCopy = (column: string) => (input: string, output: string) =>
  `COPY (FROM '${input}' ORDER BY ${column}) TO '${output}' (FORMAT parquet, COMPRESSION zstd)`

const shuffledOf = (path: string) => path.replace(/\.parquet$/, '-shuffled.parquet')

const diffWithShuffled: Measure = async (setting, path) => {
  const shuffled = shuffledOf(path)
  if (!existsSync(shuffled)) await inDuckdb(setting, sortedCopy('random()')(path, shuffled))
  const args = [join(setting.options.dist, 'cli/floorplan.js'), 'diff', path, shuffled]
  const usage = await measureNode(args, timeLimitOf(setting))
  return { ...usage, notes: usage.notes.filter((note) => /^(Rows|FAILS)/.test(note)) }
}

const exceptAll = (a: string, b: string) => `SELECT count(*) FROM (FROM '${a}' EXCEPT ALL FROM '${b}');`

const ROWS: Record<string, Row> = {
  'sorted-text': { file: 'text-zstd', measure: inLibrary('sortedText'), sql: sortedCopy('score') },
  'sorted-taxi': { file: 'taxi', measure: inLibrary('sortedTaxi'), sql: sortedCopy(SORTED) },
  rewrite: {
    file: 'taxi',
    measure: inLibrary('rewritten'),
    sql: (input, output) => `COPY (FROM '${input}') TO '${output}' (FORMAT parquet, COMPRESSION zstd)`,
  },
  compare: {
    file: 'taxi',
    measure: diffWithShuffled,
    sql: (input) => exceptAll(input, shuffledOf(input)) + exceptAll(shuffledOf(input), input),
  },
  pairs: {
    file: 'keys',
    measure: inLibrary('pairs'),
    sql: (input) => `SELECT count(*) FROM '${input}' WHERE ${PAIRS}`,
  },
  'huge-page': { file: 'one-page', measure: inLibrary('previews') },
  'pictures-page': { file: 'pictures', measure: inPage },
  'pictures-export': { file: 'pictures', measure: inLibrary('parquet') },
  'embeddings-page': { file: 'many-embeddings', measure: inPage },
  url: { file: 'taxi', measure: atUrl('exportAndSort') },
  partitions: { file: 'partitions', measure: inCommand('export', '--where', PARTITION) },
  delta: { file: 'delta', measure: inLibrary('firstRows') },
  cancel: { file: 'taxi', measure: inLibrary('cancelSearches') },
  'long-window': { file: 'long-text', measure: inLibrary('wholeWindow') },
}

function inDuckdb(setting: Setting, sql: string): Promise<Usage> {
  const script = `import { DuckDBInstance } from '@duckdb/node-api'
    const database = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })
    await (await database.connect()).run(process.argv[1])`
  return measureNode(['--input-type=module', '--eval', script, sql], timeLimitOf(setting))
}

const failure = (error: Error): Usage => ({
  cpuSeconds: NaN,
  peakBytes: NaN,
  notes: [`FAILS: ${error.message.split('\n')[0]}`],
})

const figuresOf = (usage?: Usage) =>
  usage ? [usage.cpuSeconds.toFixed(2), (usage.peakBytes / 1e6).toFixed(0)] : ['-', '-']

/** Jobs whose cost must grow no faster than their input, each once at a size and once at ten times it. */
export async function measureScale(setting: Setting): Promise<void> {
  const { only, engines } = setting.options
  const output = { file: join(setting.scratch, 'jobs.mjs') }
  await build({ input: join(import.meta.dirname, 'jobs.ts'), platform: 'node', logLevel: 'silent', output })
  printHeading('job', ['CPU s', 'peak MB', 'DuckDB CPU s', 'DuckDB MB', 'notes'])
  for (const [job, { file, measure, sql }] of Object.entries(ROWS)) {
    for (const [name, stem] of [
      [`${job}/1x`, `${file}-tenth`],
      [`${job}/10x`, file],
    ]) {
      if (!only.test(name)) continue
      const path = setting.pathOf(stem)
      const ours = await measure(setting, path).catch(failure)
      const query = engines.includes('native') ? sql?.(path, join(setting.scratch, 'native.parquet')) : undefined
      const theirs = query ? await inDuckdb(setting, query).catch(failure) : undefined
      printRow(name, [...figuresOf(ours), ...figuresOf(theirs), ours.notes.join('; ')])
      if (ours.notes.some((note) => note.startsWith('FAILS'))) process.exitCode = 1
    }
  }
}
