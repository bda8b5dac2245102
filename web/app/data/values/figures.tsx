import './values.css'
import type { Attachment, Stroke } from 'parquet-floorplan'
import { formatBytes } from '../../ui/format.ts'

export const describeAttachment = ({ format = 'Bytes', size }: Attachment) => `${format}, ${formatBytes(size)}`

export function describeFully(attachment: Attachment): string {
  const { pixels } = attachment
  return describeAttachment(attachment) + (pixels ? `, ${pixels.width} × ${pixels.height}` : '')
}

/** A bar for each number, up or down from zero. */
export function Sparkline({ samples }: { samples: number[] }) {
  const reach = Math.max(...samples.map(Math.abs)) || 1
  const hasNegatives = samples.some((number) => number < 0)
  const bars = samples.map((number, x) => `M${x} 0h.8V${(-number / reach).toFixed(2)}h-.8z`)
  return (
    <svg
      class="sparkline"
      viewBox={`0 -1 ${samples.length} ${hasNegatives ? 2 : 1}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={bars.join('')} />
    </svg>
  )
}

export function Sketch({ strokes }: { strokes: Stroke[] }) {
  const kindOf = ({ isRing, points }: Stroke) => (points.length === 2 ? 'dots' : isRing ? 'rings' : 'lines')
  const pathOf = ({ isRing, points }: Stroke) => `M${points.join(' ')}${isRing || points.length === 2 ? 'z' : ''}`
  return (
    <svg class="sketch" viewBox="-80 -80 1160 1160" aria-hidden="true">
      {[...Map.groupBy(strokes, kindOf)].map(([kind, some]) => (
        <path key={kind} class={kind} d={some.map(pathOf).join('')} />
      ))}
    </svg>
  )
}

/** Each is a number, and then its name if it has one. */
export function Labels({ labels }: { labels: string[] }) {
  return (
    <>
      {labels.map((label, i) => (
        <span key={i} class="class-label">
          {label}
        </span>
      ))}
    </>
  )
}

const SPEAKERS = new Map(
  Object.entries({ user: 'user', human: 'user', assistant: 'assistant', gpt: 'assistant', system: 'system' }),
)

/** The class that colours a turn. */
export const speakerOf = (role: string) => SPEAKERS.get(role) ?? 'other'
