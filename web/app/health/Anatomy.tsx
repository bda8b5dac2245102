import type { AnatomyPart } from 'parquet-floorplan'
import { Section } from '../ui/facts.tsx'
import { sentenceCase } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'

const STATES = {
  ok: { tone: 'good', icon: 'check', label: 'Sound' },
  damaged: { tone: 'damage', icon: 'alert', label: 'Damaged' },
  missing: { tone: 'damage', icon: 'close', label: 'Missing' },
  unknown: { tone: 'plain', icon: 'minus', label: 'Unknown' },
} as const

export function Anatomy({ parts }: { parts: AnatomyPart[] }) {
  return (
    <Section title="Anatomy">
      <ol class="anatomy">
        {parts.map(({ part, state }) => (
          <li key={part} class={`tone-${STATES[state].tone} ${state}`}>
            {sentenceCase(part)}{' '}
            <span>
              <Icon name={STATES[state].icon} />
              {STATES[state].label}
            </span>
          </li>
        ))}
      </ol>
    </Section>
  )
}
