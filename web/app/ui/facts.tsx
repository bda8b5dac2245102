import './facts.css'
import type { ComponentChildren } from 'preact'
import { Button } from './Button.tsx'
import { formatCount, formatRows } from './format.ts'

export function Section(props: { title: string; action?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="section stack">
      <div class="cluster">
        <h2 class="caption">{props.title}</h2>
        {props.action && <div class="cluster push">{props.action}</div>}
      </div>
      {props.children}
    </section>
  )
}

/** Names and values in two columns. A fact without a value is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }) {
  const known = Object.entries(of).filter(([, value]) => value !== undefined && value !== false && value !== null)
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{typeof value === 'number' ? formatCount(value) : value}</dd>
        </div>
      ))}
    </dl>
  )
}

export function Bar({ share, colour = 'chart' }: { share: number; colour?: string }) {
  return (
    <span class="bar">
      <span style={{ width: share > 0 ? `max(1px, ${100 * share}%)` : '0', background: `var(--${colour})` }} />
    </span>
  )
}

export interface BarItem {
  label: ComponentChildren
  amount: number
  figure: string
  colour?: string
  onClick?: () => void
}

/** A bar chart whose longest bar fills its track. */
export function Bars({ items }: { items: BarItem[] }) {
  const largest = Math.max(1, ...items.map((item) => item.amount))
  return (
    <ul class="bars">
      {items.map(({ label, amount, figure, colour, onClick }, position) => {
        const Line = onClick ? 'button' : 'div'
        return (
          <li key={position}>
            <Line onClick={onClick}>
              <span class="clip">{label}</span>
              <Bar share={amount / largest} colour={colour} />
              <span class="figure muted">{figure}</span>
            </Line>
          </li>
        )
      })}
    </ul>
  )
}

interface StepperProps {
  noun: string
  offset: number
  size: number
  total: number
  onChange: (offset: number) => void
}

/** Steps through a list too long to show whole. */
export function Stepper({ noun, offset, size, total, onChange }: StepperProps) {
  if (total <= size) return null
  return (
    <div class="cluster figure muted">
      {formatRows([offset, Math.min(total, offset + size)])} of {formatCount(total)}
      <Button
        icon="previous"
        label={`Previous ${noun}`}
        disabled={offset === 0}
        onClick={() => onChange(offset - size)}
      />
      <Button
        icon="next"
        label={`Next ${noun}`}
        disabled={offset + size >= total}
        onClick={() => onChange(offset + size)}
      />
    </div>
  )
}
