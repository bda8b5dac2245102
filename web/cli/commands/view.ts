import openBrowser from 'open'
import { sourceOf } from '../paths.ts'
import { serve } from '../server.ts'
import { print, warn } from '../terminal.ts'

export interface ViewFlags {
  port?: number
  open: boolean
  json?: boolean
}

export async function view(paths: string[], { port = 0, open, json }: ViewFlags): Promise<void> {
  const address = await serve(paths.length > 0 ? await sourceOf(paths) : undefined, port)
  print(json ? JSON.stringify({ url: address }) : address)
  if (!process.stdout.isTTY) return
  warn('Floorplan is at this address, for this machine only. Ctrl+C stops it.')
  if (open) await openBrowser(address).catch(() => warn('No browser could be started. Open the address in one.'))
}
