import { signal } from '@preact/signals'

/** Bearer tokens by the origin that each was typed for. They are in this tab's memory, and nowhere else. */
const tokens = signal<ReadonlyMap<string, string>>(new Map())

export const tokenFor = (origin: string) => tokens.value.get(origin) ?? ''

export function setToken(origin: string, token: string): void {
  tokens.value = new Map(tokens.value).set(origin, token)
}

export function headersFor(origin: string): Record<string, string> | undefined {
  const token = tokenFor(origin)
    .trim()
    .replace(/^Bearer +/i, '')
  return token ? { authorization: `Bearer ${token}` } : undefined
}
