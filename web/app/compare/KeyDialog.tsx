import type { ColumnComparison } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { onSubmitted } from '../ui/fields.tsx'
import { NamePicker } from '../ui/NamePicker.tsx'
import { pairing } from './run.ts'

export function KeyDialog({ columns, onClose }: { columns: ColumnComparison[]; onClose: () => void }) {
  const [key, setKey] = useState(pairing.value.key)
  const [tolerance, setTolerance] = useState(String(pairing.value.tolerance || ''))
  const shared = columns
    .flatMap(({ name, before, after }) => (before && after ? [{ name, position: before.position }] : []))
    .sort((a, b) => a.position - b.position)
  const apply = () => {
    pairing.value = { key, tolerance: key.length > 0 ? Number(tolerance) : 0 }
    onClose()
  }
  return (
    <Dialog title="Pair rows by a key" onClose={onClose}>
      <form class="stack" onSubmit={onSubmitted(apply)}>
        <p class="muted">
          Rows that have the same key are compared cell by cell. Without one, a row that changed shows as one removed
          and one added.
        </p>
        <div class="settings">
          <span>Key</span>
          <NamePicker
            label="Add a column to the key"
            names={shared.map(({ name }) => name)}
            value={key}
            onChange={setKey}
          />
          <label for="tolerance">Tolerance for floats</label>
          <input
            id="tolerance"
            class="field"
            type="number"
            min={0}
            step="any"
            placeholder="Relative, as in 1e-9"
            disabled={key.length === 0}
            value={tolerance}
            onInput={(event) => setTolerance(event.currentTarget.value)}
          />
        </div>
        <div class="cluster">
          <Button primary>Compare</Button>
        </div>
      </form>
    </Dialog>
  )
}
