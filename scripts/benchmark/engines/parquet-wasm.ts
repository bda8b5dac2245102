import { DataType, type StructRow, tableFromIPC, type Vector } from 'apache-arrow'
import init, { ParquetFile, type ReaderOptions } from 'parquet-wasm/esm'
import { SHOWN_COLUMNS } from '../tasks.ts'
import { scanJobs } from './scan-jobs.ts'

export const start = () => init({ module_or_path: '/peers/parquet-wasm/esm/parquet_wasm_bg.wasm' })

export const jobs = scanJobs(async (source) => {
  const file = await (source instanceof URL ? ParquetFile.fromUrl(source.href) : ParquetFile.fromFile(source))
  const metadata = file.metadata()
  const groupRows = Array.from({ length: metadata.numRowGroups() }, (_, group) => metadata.rowGroup(group).numRows())
  const names = tableFromIPC(file.schema().intoIPCStream()).schema.fields.map(({ name }) => name)
  const columns = names.length > SHOWN_COLUMNS ? names.slice(0, SHOWN_COLUMNS) : undefined
  const read = async (options: ReaderOptions) => tableFromIPC((await file.read(options)).intoIPCStream())
  return {
    groupRows,
    window: async (offset, limit) =>
      (await read({ offset, limit, columns })).toArray().map((row: StructRow) => row.toJSON()),
    async *column(column) {
      for (let group = 0, first = 0; group < groupRows.length; first += groupRows[group++]) {
        const vector = (await read({ columns: [column], rowGroups: [group], batchSize: 1 << 20 })).getChildAt(
          0,
        ) as Vector
        yield [
          first,
          (vector.nullCount || DataType.isTimestamp(vector.type) ? [...vector] : vector.toArray()) as number[],
        ]
      }
    },
  }
})
