import { useState } from 'preact/hooks'
import { queryOf, selectedRange } from '../data/grid/range.ts'
import { scan } from '../state/scan.ts'
import { useOpened } from '../state/table.ts'
import { anchor, showsResult } from '../state/view.ts'
import { Button, Segments } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { derivedName } from '../ui/download.ts'
import { Checkbox } from '../ui/fields.tsx'
import { plural } from '../ui/format.ts'
import { lazyDialog } from '../ui/lazy.tsx'
import { save } from './save.ts'

const RewriteDialog = lazyDialog(async () => (await import('../rewrite/RewriteDialog.tsx')).RewriteDialog)

const FORMATS = { CSV: 'csv', JSON: 'json', 'JSON Lines': 'jsonl', Parquet: 'parquet', Arrow: 'arrow' } as const
const FORMAT_NAMES = Object.keys(FORMATS) as (keyof typeof FORMATS)[]

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const { table, choice, settings } = useOpened()
  const range = anchor.value && selectedRange.value
  const [formatName, setFormatName] = useState<keyof typeof FORMATS>('CSV')
  const [scope, setScope] = useState(range ? 'Selection' : 'Whole view')
  const [isGuarding, setGuarding] = useState(true)
  const [keepsPartial, setKeepsPartial] = useState(true)
  const [isRewriting, setRewriting] = useState(false)
  if (isRewriting) return <RewriteDialog onClose={onClose} />

  const format = FORMATS[formatName]
  const query = queryOf(scope === 'Selection' ? range : undefined)
  const rows = query.limit ?? scan.value.total
  const mayKeepPartial = settings.salvage && format !== 'parquet' && format !== 'arrow'
  const partial = mayKeepPartial && keepsPartial

  const download = () => {
    onClose()
    save(derivedName(choice.name, `export.${format === 'arrow' ? 'arrows' : format}`), (call) =>
      table.export({ ...query, ...call, format, partial, raw: !isGuarding }),
    )
  }
  const copySql = () => {
    onClose()
    copy(
      table.sql({ ...query, from: choice.link?.[0] === 'url' ? choice.link[1] : undefined }),
      () => 'the view as DuckDB SQL',
    )
  }

  return (
    <Dialog title="Export" onClose={onClose}>
      <div class="cluster">
        <Segments label="Format" options={FORMAT_NAMES} value={formatName} onChange={setFormatName} />
        {range && <Segments label="Rows" options={['Whole view', 'Selection']} value={scope} onChange={setScope} />}
      </div>
      <p>
        {rows === undefined ? 'Every row that matches' : plural(rows, 'row')} of{' '}
        {plural(query.columns.length, 'column')}, in the order shown.
        {settings.salvage && !partial && ' Any of them with a lost or locked cell will be left out.'}
      </p>
      {format === 'arrow' && <p class="muted">An Arrow IPC stream, with each column's own type.</p>}
      {format === 'csv' && (
        <Checkbox value={isGuarding} onChange={setGuarding}>
          Put ' before text that a spreadsheet would run as a formula
        </Checkbox>
      )}
      {mayKeepPartial && (
        <Checkbox value={keepsPartial} onChange={setKeepsPartial}>
          Keep partial rows, and list their lost cells in a _lost column
        </Checkbox>
      )}
      <div class="cluster">
        <Button primary icon="download" disabled={query.columns.length === 0} onClick={download}>
          Download
        </Button>
        {!showsResult.value && (
          <Button icon="copy" onClick={copySql}>
            Copy as DuckDB SQL
          </Button>
        )}
        {!showsResult.value && !settings.salvage && (
          <Button icon="plan" onClick={() => setRewriting(true)}>
            Rewrite the whole table…
          </Button>
        )}
      </div>
    </Dialog>
  )
}
