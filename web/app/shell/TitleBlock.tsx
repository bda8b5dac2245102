import { useMemo } from 'preact/hooks'
import { useTable } from '../state/table.ts'
import { formatBytes, formatCount } from '../ui/format.ts'
import { sum } from '../ui/numbers.ts'

export function TitleBlock() {
  const table = useTable()
  const { figures, writer } = useMemo(() => {
    const { files, rowCount, columns } = table
    const writers = [...new Set(files.flatMap((file) => file.writer ?? []))]
    return {
      figures: Object.entries({
        ...(files.length > 1 && { Files: formatCount(files.length) }),
        Size: formatBytes(sum(files.map((file) => file.size))),
        Rows: formatCount(rowCount),
        Columns: formatCount(columns.length),
        'Row groups': formatCount(sum(files.map((file) => file.rowGroups))),
      }),
      writer: writers.length > 1 ? `${writers.length} writers` : (writers[0] ?? 'Not recorded'),
    }
  }, [table])

  return (
    <dl class="title-block">
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt class="caption">{name}</dt>
          <dd class="figure">{figure}</dd>
        </div>
      ))}
      <div class="writer">
        <dt class="caption">Writer</dt>
        <dd class="clip" title={writer}>
          {writer}
        </dd>
      </div>
    </dl>
  )
}
