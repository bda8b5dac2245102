/// <reference types="vite-plugin-pwa/vanillajs" />
import { FloorplanError, type Source } from 'parquet-floorplan'
import { choice, openChoice } from '../state/document.ts'
import { notify } from '../ui/notices.ts'
import { goInPlace } from './history.ts'
import { type HostConfig, UNREADABLE } from './host-config.ts'

/** The command knows why it cannot read its source, as when a session token has expired. */
async function fetchServed(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init)
  if (response.status !== UNREADABLE) return response
  throw new FloorplanError({ code: 'io', message: (await response.text()).trim() })
}

async function fetchConfig(): Promise<HostConfig> {
  const response = await fetchServed('host.json')
  if (!response.ok) throw new Error(`The site's host.json could not be fetched (HTTP ${response.status}).`)
  return (await response.json()) as HostConfig
}

function servedSource({ open }: HostConfig): Source {
  const files = open?.files.map((file) => ({ ...file, url: new URL(file.url, location.href) })) ?? []
  // It carries no credential, so it may follow the redirects of a static host.
  const access = { fetch: (url: string, init: RequestInit) => fetchServed(url, { ...init, redirect: 'follow' }) }
  const own = files.every(({ url }) => url.origin === location.origin) ? access : {}
  if (!open?.isFolder && files[0]) return { url: files[0].url, ...own }
  return { name: open?.name ?? '', entry: open?.entry, files, ...own }
}

function openServed(config: HostConfig, { name, isRemote, version }: NonNullable<HostConfig['open']>): void {
  // Each later load asks again, so that a reload sees the files as they are now.
  const unused = [config]
  const load = async () => servedSource(unused.pop() ?? (await fetchConfig()))
  goInPlace(() => openChoice({ name, isRemote, load }, { version }))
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
  const config = await fetchConfig()
  if (config.open && !choice.value) openServed(config, config.open)
  if (!config.offline) return
  await new Promise((resolve) => setTimeout(resolve, OFFLINE_DELAY_MS))
  await keepOffline()
}
