import { sampleNative } from './engines/native.ts'
import { medians, memoryText, printHeading, printRow, type Sample, timeText } from './sample.ts'
import type { Setting } from './setting.ts'
import { CHOOSING_MS, type Engine, type Task, TASKS } from './tasks.ts'

/** The page has loaded the engine and read one small file before the clock starts. */
function sampleInBrowser(setting: Setting, engine: string, task: Task): Promise<Sample> {
  const files = [...setting.filesOf('small'), ...setting.filesOf(task.file)]
  return setting.inPage(async (page) => {
    await page.goto(setting.origin)
    await page.setInputFiles('input', files)
    return page.evaluate(
      async ([url, task, warmUp, waitMs]): Promise<Sample> => {
        const engine = (await import(url)) as Engine
        const job = engine.jobs[task.job]
        if (!job) return { failed: 'none' }
        const [small, ...files] = document.querySelector('input')!.files!
        const source = task.remote ? new URL(`/remote/${files[0].name}`, location.href) : files
        await engine.start?.()
        await engine.jobs.rows?.([small], warmUp)
        await new Promise((resolve) => setTimeout(resolve, waitMs))
        const began = performance.now()
        const answer = String(await job(source, task))
        // DuckDB-wasm answers a codec that it lacks with no rows.
        return task.job === 'rows' && answer === '0' ? { failed: 'fails' } : { ms: performance.now() - began, answer }
      },
      [`/engines/${engine}.js`, task, TASKS.main['first/small'], CHOOSING_MS] as const,
    )
  })
}

const ratioText = (ratio: number) => (Number.isFinite(ratio) ? `${ratio.toFixed(1)}x` : '-')

function printSummary(against: string, ratios: number[]): void {
  const known = ratios.filter(Number.isFinite)
  if (!known.length) return
  const mean = Math.exp(known.reduce((sum, ratio) => sum + Math.log(ratio), 0) / known.length)
  console.log(`Against ${against}: geometric mean ${ratioText(mean)}, worst ${ratioText(Math.min(...known))}.`)
}

/** Fails the run if the library fails a task, or if any two engines disagree. */
export async function compare(setting: Setting, tasks: Record<string, Task>, others: string[]): Promise<void> {
  const engines = [...others, 'floorplan']
  const ratios = { peer: [] as number[], native: [] as number[] }
  printHeading('ms', [...engines, 'peak MB', 'vs best peer', 'vs native'])
  for (const [name, task] of Object.entries(tasks).filter(([name]) => setting.options.only.test(name))) {
    const samplers = engines.map(
      (engine) => () => (engine === 'native' ? sampleNative(setting, task) : sampleInBrowser(setting, engine, task)),
    )
    const results = await medians(samplers, setting.options.runs)
    const ours = results[others.length]
    const answers = new Set(results.flatMap(({ answer }) => answer ?? []))
    const isSound = !ours.failed && answers.size === 1
    const over = (isNative: boolean) => {
      const times = others.map((engine, i) => ((engine === 'native') === isNative && results[i].ms) || Infinity)
      return isSound ? Math.min(...times) / ours.ms! : 0
    }
    ratios.peer.push(over(false))
    ratios.native.push(over(true))
    printRow(name, [...results.map(timeText), memoryText(ours), ratioText(over(false)), ratioText(over(true))])
    if (answers.size > 1)
      console.error(`  The answers differ: ${results.map(({ answer }) => answer ?? '-').join(' | ')}`)
    if (!isSound) process.exitCode = 1
  }
  console.log()
  printSummary('the best browser peer', ratios.peer)
  printSummary('native DuckDB', ratios.native)
}
