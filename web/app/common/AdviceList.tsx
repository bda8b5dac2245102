import './AdviceList.css'
import type { Advice } from 'parquet-floorplan'
import { FollowAdvice } from '../rewrite/FollowAdvice.tsx'
import { showInLayout } from '../state/navigate.ts'
import { LinkButton } from '../ui/Button.tsx'

export function AdviceList({ advice }: { advice: Advice[] }) {
  return (
    <ul class="stack">
      {advice.map((one) => {
        const leaf = one.leaves?.[0]
        return (
          <li key={one.title} class="advice">
            <h3>{one.title}</h3>
            <p>{one.evidence}</p>
            <FollowAdvice advice={one}>
              {leaf !== undefined && <LinkButton onClick={() => showInLayout({ leaf })}>Show</LinkButton>}
            </FollowAdvice>
          </li>
        )
      })}
    </ul>
  )
}
