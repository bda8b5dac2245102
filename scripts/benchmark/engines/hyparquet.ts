import {
  asyncBufferFromBlob,
  asyncBufferFromUrl,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetScan,
  parquetSchema,
} from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { SHOWN_COLUMNS } from '../tasks.ts'
import { scanJobs } from './scan-jobs.ts'

export const jobs = scanJobs(async (source) => {
  const file = source instanceof URL ? await asyncBufferFromUrl({ url: source.href }) : asyncBufferFromBlob(source)
  const metadata = await parquetMetadataAsync(file)
  const shown = parquetSchema(metadata)
    .children.slice(0, SHOWN_COLUMNS)
    .map(({ element }) => element.name)
  const base = { file, metadata, compressors, useOffsetIndex: true }
  return {
    groupRows: metadata.row_groups.map((group) => Number(group.num_rows)),
    window: (rowStart, limit) => parquetReadObjects({ ...base, columns: shown, rowStart, rowEnd: rowStart + limit }),
    async *column(column, filter) {
      const [$gte, $lt] = filter?.between?.map((time) => new Date(time)) ?? []
      const scan = await parquetScan({ ...base, columns: [column], pruningFilter: $gte && { [column]: { $gte, $lt } } })
      for (const range of scan.ranges) yield [range.rowStart, await scan.readColumn({ column, ...range })]
    },
  }
})
