import openBrowser from 'open'
import { sourceOf } from '../paths.ts'
import { serve } from '../server.ts'
import { withTable } from '../source.ts'
import { print, warn } from '../terminal.ts'

export interface ViewFlags {
  at?: string
  port?: number
  open: boolean
  json?: boolean
}

/** Found here, so that a version that does not exist fails the command and not the page. */
async function versionAt(paths: string[], at: string): Promise<string | undefined> {
  if (paths.length === 0) throw new Error('--at needs the path of a Delta or Iceberg table.')
  let version: string | undefined
  await withTable(paths, { at }, (table) => void (version = table.version ?? undefined))
  return version
}

export async function view(paths: string[], { at, port = 0, open, json }: ViewFlags): Promise<void> {
  const version = at === undefined ? undefined : await versionAt(paths, at)
  const address = await serve(paths.length > 0 ? await sourceOf(paths) : undefined, port, version)
  print(json ? JSON.stringify({ url: address }) : address)
  if (!process.stdout.isTTY) return
  warn('Floorplan is at this address, for this machine only. Ctrl+C stops it.')
  if (open) await openBrowser(address).catch(() => warn('No browser could be started. Open the address in one.'))
}
