import './AdviceList.css'
import type { Advice } from 'parquet-floorplan'
import { showInLayout } from '../state/navigate.ts'
import { LinkButton } from '../ui/Button.tsx'

export function AdviceList({ advice }: { advice: Advice[] }) {
  return (
    <ul class="stack">
      {advice.map(({ title, evidence, change, leaves: [leaf] = [] }) => (
        <li key={title} class="advice">
          <h3>{title}</h3>
          <p>{evidence}</p>
          <p class="muted">
            {change} {leaf !== undefined && <LinkButton onClick={() => showInLayout({ leaf })}>Show</LinkButton>}
          </p>
        </li>
      ))}
    </ul>
  )
}
