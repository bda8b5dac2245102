import type { Profile } from 'parquet-floorplan'
import { type Heading, headingOf, type QueryFlags, queryOf } from '../query.ts'
import { printFitted } from '../rows.ts'
import { type SourceFlags, warnOfFindings, withTable } from '../source.ts'
import { printJson, progress, warn } from '../terminal.ts'
import { counted, number } from '../text.ts'

type Profiled = Omit<Heading, 'kind'> & Profile

const HEADINGS = ['column', 'type', '>values', '>nulls', '>distinct', 'min', 'max', '>mean']
const MEAN_DIGITS = 6

function lineOf({ name, type = '', count, nulls, distinct, exact, min, max, mean }: Profiled): string[] {
  const average = mean === null ? '' : String(Number(mean.toPrecision(MEAN_DIGITS)))
  const different = (exact.distinct ? '' : '~') + number(distinct)
  return [name, type, number(count), number(nulls), different, min ?? '', max ?? '', average]
}

export function profile(
  paths: string[],
  flags: SourceFlags & QueryFlags & { salvage?: boolean; json?: boolean },
): Promise<void> {
  return withTable(paths, flags, async (table) => {
    warnOfFindings(table)
    const { filter, search, columns = [...table.columns.keys()] } = queryOf(table, flags)
    const draw = progress('Profiling')
    const profiles: Profiled[] = []
    for (const column of columns) {
      const { name, type } = headingOf(table, column)
      const figures = await table.profile(column, {
        filter,
        search,
        onProgress: ({ done, total }) => draw({ done: profiles.length + done / (total || 1), total: columns.length }),
      })
      profiles.push({ name, type, ...figures })
    }
    if (flags.json) return printJson(profiles)
    printFitted(
      HEADINGS,
      profiles.map(lineOf),
      HEADINGS.map((heading) => heading.startsWith('>')),
    )
    for (const { name, lost } of profiles) if (lost > 0) warn(`Left out ${counted(lost, 'lost cell')} of ${name}.`)
  })
}
