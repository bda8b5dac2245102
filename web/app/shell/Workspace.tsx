import './Workspace.css'
import type { FunctionComponent, TargetedKeyboardEvent } from 'preact'
import { DataTab } from '../data/DataTab.tsx'
import { selectFile } from '../state/navigate.ts'
import { useTable } from '../state/table.ts'
import { inspectedFile, type Tab, tab, TABS } from '../state/view.ts'
import { lazy } from '../ui/lazy.tsx'
import { useBackgroundWork } from './useBackgroundWork.ts'

const LAZY_TABS = {
  Schema: lazy(async () => (await import('../schema/SchemaTab.tsx')).SchemaTab),
  Layout: lazy(async () => (await import('../layout/LayoutTab.tsx')).LayoutTab),
  Health: lazy(async () => (await import('../health/HealthTab.tsx')).HealthTab),
  Metadata: lazy(async () => (await import('../metadata/MetadataTab.tsx')).MetadataTab),
  Files: lazy(async () => (await import('../files/FilesTab.tsx')).FilesTab),
}
// Its editor is large, so it is not fetched ahead like the others.
const QueryTab = lazy(async () => (await import('../query/QueryTab.tsx')).QueryTab)
const CONTENTS: Record<Tab, FunctionComponent> = { Data: DataTab, Query: QueryTab, ...LAZY_TABS }
const ABOUT_ONE_FILE: Tab[] = ['Schema', 'Layout', 'Metadata']

export function Workspace() {
  const isFolder = useTable().files.length > 1
  const tabs = TABS.filter((name) => isFolder || name !== 'Files')
  const current = tabs.includes(tab.value) ? tab.value : 'Data'
  const isAboutOneFile = ABOUT_ONE_FILE.includes(current)
  const Content = CONTENTS[current]
  return (
    <>
      <div class="tab-bar">
        <TabList tabs={tabs} current={current} />
        {isFolder && isAboutOneFile && <FileChooser />}
      </div>
      <div id="tab-panel" class="split-main" role="tabpanel" aria-labelledby={`tab-${current}`}>
        <Content key={isAboutOneFile ? inspectedFile.value : current} />
      </div>
      <BackgroundWork />
    </>
  )
}

function BackgroundWork() {
  useBackgroundWork(Object.values(LAZY_TABS))
  return null
}

function TabList({ tabs, current }: { tabs: Tab[]; current: Tab }) {
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const position = tabs.indexOf(current)
    const next = { ArrowRight: position + 1, ArrowLeft: position - 1, Home: 0, End: -1 }[event.key]
    if (next !== undefined) [...event.currentTarget.querySelectorAll('button')].at(next % tabs.length)?.click()
  }
  return (
    <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {tabs.map((name, position) => (
        <button
          key={name}
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === current}
          aria-controls="tab-panel"
          aria-keyshortcuts={String(position + 1)}
          tabIndex={name === current ? 0 : -1}
          onClick={(event) => {
            event.currentTarget.focus()
            tab.value = name
          }}
        >
          {name}
        </button>
      ))}
    </div>
  )
}

function FileChooser() {
  return (
    <select aria-label="File shown" onChange={(event) => selectFile(event.currentTarget.selectedIndex)}>
      {useTable().files.map(({ path }, position) => (
        <option key={position} selected={position === inspectedFile.value}>
          {path}
        </option>
      ))}
    </select>
  )
}
