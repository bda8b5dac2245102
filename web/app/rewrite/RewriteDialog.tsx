import './RewriteDialog.css'
import { type CallOptions, rewrite, type RewriteOptions, type RewriteSizes, type Table } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { save } from '../export/save.ts'
import { useOpened } from '../state/table.ts'
import { Button, LinkButton } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { derivedName } from '../ui/download.ts'
import { formatBytes } from '../ui/format.ts'
import { type ListColumn, ListTable } from '../ui/ListTable.tsx'
import { formatSizeChange } from '../ui/sizeChange.ts'
import type { Async } from '../ui/useAsync.ts'
import { describeOutcome } from './outcome.ts'
import { usePrediction } from './predict.ts'
import { Settings } from './Settings.tsx'

const TYPING_PAUSE_MS = 300

const COLUMNS: ListColumn<RewriteSizes['columns'][number]>[] = [
  { title: 'Column', width: 120, cell: ({ name }) => <span title={name}>{name}</span> },
  {
    title: 'Encoding',
    width: 165,
    isOptional: true,
    cell: ({ encodings }) => <span class="muted">{encodings.join(' ')}</span>,
  },
  { title: 'After', width: 68, isFigure: true, cell: ({ after }) => formatBytes(after) },
  { title: 'Difference', width: 130, isFigure: true, cell: ({ before, after }) => formatSizeChange(before, after) },
]

/** Nothing flows until the new file has been read back and found the same. */
function rewritten(table: Table, options: RewriteOptions & CallOptions): ReadableStream<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>()
  rewrite(table, options)
    .then((file) =>
      file
        .stream()
        .pipeTo(writable)
        .finally(() => file.close()),
    )
    .catch((error: unknown) => writable.abort(error).catch(() => {}))
  return readable
}

export function RewriteDialog({ initial = {}, onClose }: { initial?: RewriteOptions; onClose: () => void }) {
  const { table, choice, settings } = useOpened()
  const [options, setOptions] = useState(initial)
  const [isAsked, setAsked] = useState(!choice.isRemote)
  const prediction = usePrediction(isAsked ? options : undefined, TYPING_PAUSE_MS)
  const start = () => {
    onClose()
    save(derivedName(choice.name, 'rewritten.parquet'), (call) => rewritten(table, { ...options, ...call }))
  }
  return (
    <Dialog title="Rewrite" onClose={onClose}>
      <p class="muted">
        Writes every row to one new Parquet file, which is read back and compared before you get it.
        {settings.keys && ' It is not encrypted.'}
      </p>
      <Settings columns={table.columns} options={options} onChange={setOptions} />
      {isAsked ? (
        <Prediction answer={prediction} />
      ) : (
        <LinkButton onClick={() => setAsked(true)}>Fetch some rows to predict the size</LinkButton>
      )}
      <div class="cluster">
        <Button primary icon="download" disabled={!!prediction.error} onClick={start}>
          Rewrite and download
        </Button>
      </div>
    </Dialog>
  )
}

function Prediction({ answer: { value: sizes, error } }: { answer: Async<RewriteSizes> }) {
  const { length } = useOpened().table.columns
  return (
    <div class="rewrite-prediction stack" style={{ '--columns': length }}>
      <p class="figure" role="status">
        {sizes ? (
          <>
            From {formatBytes(sizes.before)} to <strong>{describeOutcome(sizes)}</strong>.
          </>
        ) : (
          (error?.message ?? <span class="muted">Trying these settings on some rows…</span>)
        )}
      </p>
      <ListTable label="Predicted sizes" items={sizes?.columns ?? []} columns={COLUMNS} />
    </div>
  )
}
