import { standing } from '../state/standing.ts'
import { tab } from '../state/view.ts'
import { Icon } from '../ui/Icon.tsx'

export function HealthBadge() {
  const { tone, icon, label } = standing.value
  return (
    <button class={`tag figure tone-${tone}`} aria-label={`Health: ${label}`} onClick={() => (tab.value = 'Health')}>
      <Icon name={icon} />
      <span class="wide-only">{label}</span>
    </button>
  )
}
