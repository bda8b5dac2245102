import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useOpened } from '../state/table.ts'
import { LinkButton } from '../ui/Button.tsx'

/** Draws its children at once for a local file. For a remote one it waits to be asked, since they fetch bytes. */
export function OnRequest({ label, children }: { label: string; children: ComponentChildren }) {
  const [isAsked, setAsked] = useState(!useOpened().choice.isRemote)
  return isAsked ? <>{children}</> : <LinkButton onClick={() => setAsked(true)}>{label}</LinkButton>
}
