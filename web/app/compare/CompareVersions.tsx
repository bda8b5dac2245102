import { open, type Version } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { compareWith } from '../state/comparison.ts'
import { useOpened } from '../state/table.ts'
import { Button } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { onSubmitted, Select } from '../ui/fields.tsx'

const labelOf = ({ version, time, operation }: Version) =>
  [version, time?.slice(0, 19).replace('T', ' '), operation].filter(Boolean).join(' · ')

/** Compares the version that is shown with another of `versions`, which are oldest first. */
export function CompareVersions({ versions }: { versions: Version[] }) {
  const { table, source, settings } = useOpened()
  const shown = versions.findIndex(({ version }) => version === table.version)
  const [chosen, setChosen] = useState<Version>()
  const others = versions.filter((_, position) => position !== shown).reverse()
  if (others.length === 0 || !source) return null

  const start = (other: Version) => {
    const { version } = other
    const counterpart = {
      name: `Version ${version}`,
      open: (signal: AbortSignal) => open(source, { keys: settings.keys, version, signal }),
      isVersion: true,
    }
    compareWith(counterpart, versions.indexOf(other) < shown)
  }
  return (
    <>
      <Button icon="compare" onClick={() => setChosen(versions[shown - 1] ?? versions[shown + 1])}>
        Compare with…
      </Button>
      {chosen && (
        <Dialog title={`Compare version ${table.version} with`} onClose={() => setChosen(undefined)}>
          <form class="cluster" onSubmit={onSubmitted(() => start(chosen))}>
            <Select
              label="Version"
              options={others.map(labelOf)}
              value={labelOf(chosen)}
              onChange={(label) => setChosen(others.find((other) => labelOf(other) === label))}
            />
            <Button primary>Compare</Button>
          </form>
        </Dialog>
      )}
    </>
  )
}
