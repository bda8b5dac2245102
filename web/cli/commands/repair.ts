import { EXIT } from '../failure.ts'
import { chooseOutput } from '../output.ts'
import { type SourceFlags, withTable } from '../source.ts'
import { progress, warn } from '../terminal.ts'
import { counted, describe } from '../text.ts'

export async function repair(path: string, flags: SourceFlags & { output: string }): Promise<void> {
  const output = await chooseOutput(path, flags)
  if (output.isTerminal) throw new Error('Parquet is binary. Name a file with -o.')
  await withTable(path, { ...flags, salvage: true }, async (table) => {
    const { verdict, summary, findings, rows } = await table.check({ onProgress: progress('Checking') })
    warn([summary, ...findings.map(describe)].join('\n\n'))
    if (rows.whole === 0 && (table.rowCount > 0 || verdict !== 'ok')) {
      process.exitCode = EXIT.damaged
      return warn('\nNo row is complete, so nothing was written.')
    }
    await output.write(table.repair({ onProgress: progress('Writing') }))
    warn(`\nWrote ${counted(rows.whole, 'row')} to ${flags.output}${flags.keys ? ', not encrypted' : ''}.`)
  })
}
