import { NO_CORRECTIONS, reopen } from '../state/document.ts'
import { Button } from '../ui/Button.tsx'
import { onSubmitted } from '../ui/fields.tsx'

/** Tells salvage how many columns to guess. Left empty, it decides again by itself. */
export function ColumnCount({ count }: { count?: number }) {
  const apply = (form: HTMLFormElement) =>
    reopen({ ...NO_CORRECTIONS, salvage: true, columnCount: form.querySelector('input')?.valueAsNumber || undefined })
  return (
    <form class="cluster" onSubmit={onSubmitted(apply)}>
      <input
        class="field"
        type="number"
        min={1}
        max={100_000}
        aria-label="Number of columns"
        placeholder="Columns"
        defaultValue={count}
      />
      <Button>Read with this many columns</Button>
    </form>
  )
}
