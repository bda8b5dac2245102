import { computed, effect, signal } from '@preact/signals'

const STORAGE_KEY = 'floorplan-theme'
const systemQuery = matchMedia('(prefers-color-scheme: dark)')
const systemIsDark = signal(systemQuery.matches)
systemQuery.addEventListener('change', () => (systemIsDark.value = systemQuery.matches))

/** Where a browser blocks storage, merely naming it throws; the choice then lasts for the visit. */
function storage(): Storage | undefined {
  try {
    return localStorage
  } catch {
    return undefined
  }
}

const chosen = signal(storage()?.getItem(STORAGE_KEY))

export const theme = computed(() => chosen.value ?? (systemIsDark.value ? 'dark' : 'light'))

export function switchTheme(): void {
  chosen.value = theme.value === 'dark' ? 'light' : 'dark'
  storage()?.setItem(STORAGE_KEY, chosen.value)
}

effect(() => {
  document.documentElement.dataset.theme = theme.value
})
