/// <reference types="vite-plugin-pwa/vanillajs" />
import type { Source } from 'parquet-floorplan'
import { choice, openChoice } from '../state/document.ts'
import { notify } from '../ui/notices.ts'

/** `host.json`. The site ships one for static hosts, and the `floorplan` command answers with its own. */
export interface HostConfig {
  /** Whether to keep a copy of the site for use without a network. */
  offline: boolean
  open?: { name: string; isFolder: boolean; files: { path: string; url: string; size: number }[] }
}

async function fetchConfig(): Promise<HostConfig> {
  const response = await fetch('host.json')
  if (!response.ok) throw new Error(`The site's host.json could not be fetched (HTTP ${response.status}).`)
  return (await response.json()) as HostConfig
}

/** Asks each time, so that a reload sees the folder's files as they are now. */
async function loadServed(): Promise<Source> {
  const { open } = await fetchConfig()
  const files = open?.files.map((file) => ({ ...file, url: new URL(file.url, location.href) })) ?? []
  return !open?.isFolder && files[0] ? files[0].url : { name: open?.name ?? '', files }
}

async function keepOffline(): Promise<void> {
  const { registerSW } = await import('virtual:pwa-register')
  const update = registerSW({
    onNeedRefresh: () =>
      notify({ text: 'A new version of Floorplan is ready.', action: { label: 'Update', run: () => void update() } }),
  })
}

/** The copy is made after the first rows of a linked file have had the network to themselves. */
const OFFLINE_DELAY_MS = 1500

export async function followHost(): Promise<void> {
  const { offline, open } = await fetchConfig()
  if (open && !choice.value) openChoice({ name: open.name, load: loadServed })
  if (!offline) return
  await new Promise((resolve) => setTimeout(resolve, OFFLINE_DELAY_MS))
  await keepOffline()
}
