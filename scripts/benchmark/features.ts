import { join } from 'node:path'
import { run } from '../../tests/support/process.ts'
import type * as InLibrary from './engines/library-features.ts'
import * as steps from './page-steps.ts'
import { medians, memoryText, printHeading, printRow, type Sample, timeText } from './sample.ts'
import type { Setting } from './setting.ts'
import { EXPORTED, SEARCH, SORTED, TIPS } from './tasks.ts'

interface Feature {
  /** `taxi` by default. */
  file?: string
  library?: InLibrary.LibraryJob
  command?: string[]
  page?: steps.PageJob
}

const DAMAGED = 'taxi-cut'
const onePage = (...flags: string[]) => ['export', '--limit', '100', ...flags]

const exported = (format: 'csv' | 'jsonl' | 'parquet', label: string): Feature => ({
  library: format,
  command: ['export', '--where', EXPORTED, '--format', format],
  page: steps.exported(label),
})

const tabs = (file: string): Record<string, Feature> => ({
  ...Object.fromEntries(
    ['Schema', 'Layout', 'Health', 'Metadata'].map((name) => [`${name}/${file}`, { file, page: steps.tab(name) }]),
  ),
  [`whole Schema/${file}`]: { file, library: 'Schema', command: ['info'], page: steps.wholeTab('Schema') },
  [`whole Layout/${file}`]: { file, library: 'Layout', page: steps.wholeTab('Layout') },
  [`whole Metadata/${file}`]: { file, library: 'Metadata', page: steps.wholeTab('Metadata') },
  [`zoom frame/${file}`]: { file, page: steps.zoom },
})

function features(middle: string): Record<string, Feature> {
  return {
    'cold start': { page: steps.coldStart },
    open: { library: 'firstPage', command: onePage(), page: steps.open },
    'next page': { library: 'nextPage', page: steps.nextPage },
    'next page while busy': { page: steps.nextPageWhileBusy },
    'middle page': { library: 'middlePage', command: onePage('--offset', middle), page: steps.middlePage },
    filter: {
      library: 'filter',
      command: ['export', '--where', TIPS.sql, '--columns', TIPS.column],
      page: steps.filter,
    },
    search: { library: 'search', command: ['export', '--search', SEARCH], page: steps.search },
    'cancel a search': { library: 'cancel' },
    sort: { library: 'sort', command: onePage('--sort', SORTED), page: steps.sort },
    'deep sort': { library: 'deepSort', command: onePage('--sort', SORTED, '--offset', middle) },
    profile: { library: 'profile' },
    'export CSV': exported('csv', 'CSV'),
    'export JSON Lines': exported('jsonl', 'JSON Lines'),
    'export Parquet': exported('parquet', 'Parquet'),
    'full check': { library: 'check', command: ['check'], page: steps.check },
    salvage: { file: DAMAGED, library: 'firstPage', command: onePage('--salvage'), page: steps.open },
    repair: { file: DAMAGED, library: 'repair', command: ['repair'], page: steps.repair },
    ...tabs('taxi-956-groups'),
    ...tabs('wide'),
  }
}

function inLibrary(setting: Setting, path: string, job: InLibrary.LibraryJob, salvage: boolean): Promise<Sample> {
  const files = [setting.pathOf('small'), path]
  return setting.inPage(async (page) => {
    await page.goto(setting.origin)
    await page.setInputFiles('input', files)
    return page.evaluate(
      async ([url, job, salvage]) => ((await import(url)) as typeof InLibrary).sample(job, salvage),
      ['/engines/library-features.js', job, salvage] as const,
    )
  })
}

const REPORT_PEAK = `data:text/javascript,
  if (process.getBuiltinModule('worker_threads').isMainThread) {
    process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))
  }`

/** From the start of the process to its end. */
async function inCommand(setting: Setting, path: string, [command, ...flags]: string[]): Promise<Sample> {
  const output = ['export', 'repair'].includes(command) ? ['-o', join(setting.scratch, 'output')] : []
  const args = [
    '--import',
    REPORT_PEAK,
    join(setting.options.dist, 'cli/floorplan.js'),
    command,
    path,
    ...flags,
    ...output,
  ]
  const began = performance.now()
  const { status, stderr } = await run(process.execPath, args, { timeout: setting.options.timeLimitMs })
  if (status !== 0) throw new Error(`${command} ended with ${status}: ${stderr}`)
  return { ms: performance.now() - began, peakBytes: Number(/^peak (\d+)$/m.exec(stderr)?.[1]) * 1024 }
}

const inPage = (setting: Setting, path: string, job: steps.PageJob) =>
  setting.inPage(async (page) => {
    await page.goto(`${setting.origin}/dist/site/`)
    return { ms: await job(page, path) }
  })

export async function timeFeatures(setting: Setting): Promise<void> {
  const { only, runs, scale } = setting.options
  const none = (): Promise<Sample> => Promise.resolve({ failed: 'none' })
  printHeading('feature', ['library ms', 'command ms', 'page ms', 'library MB', 'command MB', 'page MB'])
  for (const [name, feature] of Object.entries(features((5_000_000 * Number(scale)).toFixed()))) {
    if (!only.test(name)) continue
    const { file = 'taxi', library, command, page } = feature
    const path = setting.pathOf(file)
    const samplers = [
      library ? () => inLibrary(setting, path, library, file === DAMAGED) : none,
      command ? () => inCommand(setting, path, command) : none,
      page ? () => inPage(setting, path, page) : none,
    ]
    const results = await medians(samplers, runs)
    printRow(name, [...results.map(timeText), ...results.map(memoryText)])
    if (results.some(({ failed }) => failed && failed !== 'none')) process.exitCode = 1
  }
}
