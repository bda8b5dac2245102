import { useSignalEffect } from '@preact/signals'
import { DropZone } from '../source/DropZone.tsx'
import { Pickers } from '../source/Pickers.tsx'
import { Start } from '../start/Start.tsx'
import { choice, closeDocument, opening, screen } from '../state/document.ts'
import { OpenedContext } from '../state/table.ts'
import { Button } from '../ui/Button.tsx'
import { lazy } from '../ui/lazy.tsx'
import { Menu } from '../ui/Menu.tsx'
import { ProgressBar } from '../ui/states.tsx'
import { Header } from './Header.tsx'
import { Notices } from './Notices.tsx'
import { Workspace } from './Workspace.tsx'

const Unopened = lazy(async () => (await import('../health/Unopened.tsx')).Unopened)

export function App() {
  useSignalEffect(() => {
    document.title = choice.value ? `${choice.value.name} · Floorplan` : 'Floorplan'
  })
  return (
    <OpenedContext.Provider value={screen.value.kind === 'open' ? screen.value : undefined}>
      <Pickers />
      <Header />
      <main>
        <Screen current={screen.value} />
      </main>
      <Notices />
      <Menu />
      <DropZone />
    </OpenedContext.Provider>
  )
}

function Screen({ current }: { current: typeof screen.value }) {
  switch (current.kind) {
    case 'start':
      return <Start />
    case 'opening':
      return <Opening name={current.choice.name} />
    case 'failed':
      return <Unopened attempt={current} error={current.error} />
    case 'open':
      return <Workspace />
  }
}

function Opening({ name }: { name: string }) {
  return (
    <div class="state loading" role="status">
      <strong>Opening {name}</strong>
      <ProgressBar label="Opening" progress={opening.value} />
      <Button onClick={closeDocument}>Cancel</Button>
    </div>
  )
}
