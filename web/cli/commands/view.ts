import openBrowser from 'open'
import { serve } from '../server.ts'
import { print, warn } from '../terminal.ts'

export interface ViewFlags {
  port?: number
  open: boolean
}

export async function view(path: string | undefined, { port = 0, open }: ViewFlags): Promise<void> {
  const address = await serve(path, port)
  print(address)
  if (!process.stdout.isTTY) return
  warn('Floorplan is at this address, for this machine only. Ctrl+C stops it.')
  if (open) await openBrowser(address).catch(() => warn('No browser could be started. Open the address in one.'))
}
