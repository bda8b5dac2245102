import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { Argument, program } from 'commander'
import { timeCommands } from './command.ts'
import { timeFeatures } from './features.ts'
import { compare } from './peers.ts'
import { measureScale } from './scale/suite.ts'
import { Setting } from './setting.ts'
import { TASKS } from './tasks.ts'

const SUITES = {
  main: (setting: Setting) => compare(setting, TASKS.main, setting.options.engines),
  varied: (setting: Setting) => compare(setting, TASKS.varied, setting.options.engines),
  features: timeFeatures,
  command: timeCommands,
  large: (setting: Setting) => compare(setting, TASKS.large, []),
  scale: measureScale,
}

const flags = program
  .name('scripts/bench')
  .description(
    `Prints medians as Markdown tables. Files are written when first needed, and kept.
  main      the library beside other readers (0.9 GB of files)
  varied    the same on other writers, codecs, encodings and shapes, a folder and a URL (1 GB)
  features  each feature through the library, the command and the page
  command   each command on a small and a large file, beside a Node that does nothing
  large     the library alone, on 10 and 32 times the rows (6 GB)
  scale     CPU time and memory of jobs that could outgrow their input, once each at a size and ten times it (3 GB)`,
  )
  .addArgument(new Argument('[suites...]').choices(Object.keys(SUITES)).default(['main']))
  .option('--only <regex>', 'the tasks to run', '.')
  .option('--engines <a,b>', 'the readers to compare with', 'hyparquet,parquet-wasm,duckdb-wasm,native')
  .option('--runs <n>', 'samples of each task', '3')
  .option('--seed <n>', "of the files' values", '1')
  .option('--scale <factor>', "of the files' rows", '1')
  .option('--time-limit <seconds>', 'of one sample', '45')
  .option('--data <folder>', "where to keep the files (default: in the user's cache)")
  .option('--dist <folder>', 'another build to time')
  .parse()
  .opts<
    Record<'only' | 'engines' | 'runs' | 'seed' | 'scale' | 'timeLimit', string> & { data?: string; dist?: string }
  >()

const { CALLER_DIR = '.', FLOORPLAN_CACHE = '.' } = process.env
const setting = new Setting({
  data: resolve(CALLER_DIR, flags.data ?? `${FLOORPLAN_CACHE}/bench/seed-${flags.seed}-scale-${flags.scale}`),
  dist: flags.dist ? resolve(CALLER_DIR, flags.dist) : resolve('dist'),
  seed: flags.seed,
  scale: flags.scale,
  runs: Number(flags.runs),
  only: new RegExp(flags.only),
  engines: flags.engines.split(',').filter(Boolean),
  timeLimitMs: Number(flags.timeLimit) * 1000,
})

await setting.start()
try {
  const machine = `${cpus().length} × ${cpus()[0].model}`
  console.log(`${machine}, Chromium ${setting.browser.version()}, seed ${flags.seed}, median of ${flags.runs}`)
  for (const suite of program.processedArgs[0] as (keyof typeof SUITES)[]) await SUITES[suite](setting)
} finally {
  await setting.stop()
}
