// The jobs that are timed beside other readers. Every sample opens its file afresh, so it includes the footer.

export const PAGE = 100
export const SHOWN_COLUMNS = 20
export const LATENCY_MS = 50
/** Each engine is left alone for this long before the timed open, as while a person chooses a file. */
export const CHOOSING_MS = 1500

/** `sql` for the engines that take it, and the same test in parts for those that do not. */
export interface Filter {
  sql: string
  column: string
  between?: [number, number]
  above?: number
  contains?: string
}

export interface Task {
  file: string
  /** Read over HTTP, with latency. */
  remote?: boolean
  job: 'rows' | 'profile' | 'filter' | 'sort' | 'csv'
  at: number
  column: string
  filter: Filter
}

/** Each job gives an answer, on which all engines must agree. */
export type Jobs<Source> = Partial<Record<Task['job'], (source: Source, task: Task) => Promise<string | number>>>

export type BrowserSource = File[] | URL

export interface Engine {
  start?(): Promise<unknown>
  jobs: Jobs<BrowserSource>
}

export const CSV_ROWS = 500_000
/** Engines spell numbers differently, so they are compared by bytes a row, in steps of 50. */
export const csvAnswer = (size: number) => Math.round(size / CSV_ROWS / 50)

const day: Filter = {
  sql: "tpep_pickup_datetime >= '2024-02-15' AND tpep_pickup_datetime < '2024-02-16'",
  column: 'tpep_pickup_datetime',
  between: [Date.UTC(2024, 1, 15), Date.UTC(2024, 1, 16)],
}
const above = (column: string, above: number): Filter => ({ sql: `${column} > ${above}`, column, above })
const like = (column: string, contains: string): Filter => ({ sql: `${column} LIKE '%${contains}%'`, column, contains })
export const TIPS = above('tip_amount', 30)
export const SEARCH = '6.94'
export const SORTED = 'total_amount'
/** About a twentieth of the taxi table. */
export const EXPORTED = "tpep_pickup_datetime < '2024-01-05 12:00'"

const task = (file: string, job: Task['job'], more?: Partial<Task>): Task => ({
  file,
  job,
  at: 0,
  column: 'fare_amount',
  filter: TIPS,
  ...more,
})
const jump = (file: string, more?: Partial<Task>) => task(file, 'rows', { at: 0.58, ...more })

const MAIN = {
  'first/small': task('small', 'rows'),
  'first/taxi': task('taxi', 'rows'),
  'first/indexed': task('taxi-snappy-indexed', 'rows'),
  'first/956-groups': task('taxi-956-groups', 'rows'),
  'first/text': task('text', 'rows'),
  'first/nested': task('nested', 'rows'),
  'first/wide': task('wide', 'rows'),
  'jump/taxi': jump('taxi'),
  'jump/indexed': jump('taxi-snappy-indexed'),
  'jump/text': jump('text'),
  'jump/nested': jump('nested'),
  'profile/taxi': task('taxi', 'profile'),
  'filter-day/taxi': task('taxi', 'filter', { filter: day }),
  'filter-tips/taxi': task('taxi', 'filter'),
  'filter-url/text': task('text', 'filter', { filter: like('url', '/4242') }),
  'filter-prose/text': task('text', 'filter', { filter: like('text', 'tea tea') }),
  'sort/taxi': task('taxi', 'sort', { column: SORTED }),
  'csv/taxi': task('taxi', 'csv'),
}

const paging = (name: string, more?: Partial<Task>) => ({
  [`first/${name}`]: task(name, 'rows', more),
  [`jump/${name}`]: jump(name, more),
})
const scanning = (name: string, more?: Partial<Task>) => ({
  ...paging(name, more),
  [`filter/${name}`]: task(name, 'filter', more),
})
const merged = (parts: Record<string, Task>[]) => Object.fromEntries(parts.flatMap((part) => Object.entries(part)))

const SAME_TABLE = ['duckdb', 'polars', 'gzip', 'brotli', 'lz4', 'delta-split', 'tiny-pages', 'folder']

export const TASKS = {
  main: MAIN,
  varied: merged([
    ...SAME_TABLE.map((name) => scanning(name)),
    scanning('decimal-int96', { filter: above('trip_distance', 30) }),
    scanning('nulls', { filter: above('m7', 60) }),
    paging('embeddings'),
    paging('images'),
    scanning('url', { file: 'taxi', remote: true }),
  ]),
  large: merged(['taxi', 'taxi-10x', 'taxi-32x'].map((name) => scanning(name))),
}
