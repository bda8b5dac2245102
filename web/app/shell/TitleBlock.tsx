import { useMemo } from 'preact/hooks'
import { useTable } from '../state/table.ts'
import { FORMAT_NAMES, hasVersions } from '../state/version.ts'
import { formatBytes, formatCount } from '../ui/format.ts'
import { sum } from '../ui/numbers.ts'

export function TitleBlock() {
  const table = useTable()
  const isLake = hasVersions(table)
  const { figures, writer } = useMemo(() => {
    const { files, rowCount, columns } = table
    const writers = [...new Set(files.flatMap((file) => file.writer ?? []))]
    return {
      figures: Object.entries({
        ...((files.length > 1 || isLake) && { Files: formatCount(files.length) }),
        Size: formatBytes(sum(files.map((file) => file.size))),
        Rows: formatCount(rowCount),
        Columns: formatCount(columns.length),
        ...(!isLake && { 'Row groups': formatCount(sum(files.map((file) => file.rowGroups))) }),
      }),
      writer: writers.length > 1 ? `${writers.length} writers` : (writers[0] ?? 'Not recorded'),
    }
  }, [table])
  const [caption, text] = isLake
    ? [`${FORMAT_NAMES[table.format]} version`, table.version ?? 'None']
    : ['Writer', writer]

  return (
    <dl class="title-block">
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt class="caption">{name}</dt>
          <dd class="figure">{figure}</dd>
        </div>
      ))}
      <div class="writer">
        <dt class="caption">{caption}</dt>
        <dd class="clip" title={text}>
          {text}
        </dd>
      </div>
    </dl>
  )
}
