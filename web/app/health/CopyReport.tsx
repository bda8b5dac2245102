import type { Report } from 'parquet-floorplan'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'

export function CopyReport({ report }: { report: Report }) {
  return (
    <Button
      icon="copy"
      onClick={() => copy(JSON.stringify(report, null, 2), () => "the report, which holds no cell's value")}
    >
      Copy report
    </Button>
  )
}
