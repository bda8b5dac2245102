import './Workspace.css'
import type { FunctionComponent, TargetedKeyboardEvent } from 'preact'
import { CompareOffer } from '../compare/CompareOffer.tsx'
import { DataTab } from '../data/DataTab.tsx'
import { counterpart } from '../state/comparison.ts'
import { selectFile } from '../state/navigate.ts'
import { useOpened, useTable } from '../state/table.ts'
import { hasVersions, showVersion } from '../state/version.ts'
import { inspectedFile, type Tab, tab, TABS } from '../state/view.ts'
import { LinkButton } from '../ui/Button.tsx'
import { lazy } from '../ui/lazy.tsx'
import { Empty } from '../ui/states.tsx'
import { useBackgroundWork } from './useBackgroundWork.ts'

const LAZY_TABS = {
  Schema: lazy(async () => (await import('../schema/SchemaTab.tsx')).SchemaTab),
  Layout: lazy(async () => (await import('../layout/LayoutTab.tsx')).LayoutTab),
  Health: lazy(async () => (await import('../health/HealthTab.tsx')).HealthTab),
  Metadata: lazy(async () => (await import('../metadata/MetadataTab.tsx')).MetadataTab),
  Files: lazy(async () => (await import('../files/FilesTab.tsx')).FilesTab),
  History: lazy(async () => (await import('../history/HistoryTab.tsx')).HistoryTab),
}
// Its editor is large, so it is not fetched ahead like the others.
const QueryTab = lazy(async () => (await import('../query/QueryTab.tsx')).QueryTab)
const CompareTab = lazy(async () => (await import('../compare/CompareTab.tsx')).CompareTab)
const CONTENTS: Record<Tab, FunctionComponent> = { Data: DataTab, Query: QueryTab, Compare: CompareTab, ...LAZY_TABS }
const ABOUT_ONE_FILE: Tab[] = ['Schema', 'Layout', 'Metadata']
/** Past this many files, a menu is slow to draw and no way to find one. */
const MOST_OPTIONS = 1000

export function Workspace() {
  const { table, settings } = useOpened()
  const isFolder = table.files.length > 1 || hasVersions(table)
  const isOffered: Partial<Record<Tab, boolean>> = {
    Files: isFolder,
    History: hasVersions(table),
    Compare: !!counterpart.value,
  }
  const tabs = TABS.filter((name) => isOffered[name] ?? true)
  const current = tabs.includes(tab.value) ? tab.value : 'Data'
  const isAboutOneFile = ABOUT_ONE_FILE.includes(current)
  const Content = isAboutOneFile && table.files.length === 0 ? NoFiles : CONTENTS[current]
  return (
    <>
      <div class="tab-bar">
        <TabList tabs={tabs} current={current} />
        {settings.version !== undefined && (
          <p class="tab-note">
            <span class="clip">At version {table.version}.</span>
            <LinkButton onClick={() => showVersion()}>Show the newest</LinkButton>
          </p>
        )}
        {isFolder && isAboutOneFile && table.files.length > 0 && <FileChooser />}
      </div>
      <CompareOffer />
      <div id="tab-panel" class="split-main" role="tabpanel" aria-labelledby={`tab-${current}`}>
        <Content key={isAboutOneFile ? inspectedFile.value : current} />
      </div>
      <BackgroundWork />
    </>
  )
}

const NoFiles = () => <Empty title="This version has no files." />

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
  const { files } = useTable()
  if (files.length > MOST_OPTIONS) {
    return (
      <p class="tab-note">
        <span class="clip">{files[inspectedFile.value]?.path}</span>
        <LinkButton onClick={() => (tab.value = 'Files')}>Choose another</LinkButton>
      </p>
    )
  }
  return (
    <select aria-label="File shown" onChange={(event) => selectFile(event.currentTarget.selectedIndex)}>
      {files.map(({ path }, position) => (
        <option key={position} selected={position === inspectedFile.value}>
          {path}
        </option>
      ))}
    </select>
  )
}
