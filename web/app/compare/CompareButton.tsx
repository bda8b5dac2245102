import { useState } from 'preact/hooks'
import { Button } from '../ui/Button.tsx'
import { lazyDialog } from '../ui/lazy.tsx'

const CompareDialog = lazyDialog(async () => (await import('./CompareDialog.tsx')).CompareDialog)

export function CompareButton() {
  const [isAsking, setAsking] = useState(false)
  return (
    <>
      <Button icon="compare" label="Compare with…" onClick={() => setAsking(true)} />
      {isAsking && <CompareDialog onClose={() => setAsking(false)} />}
    </>
  )
}
