import './cellText.css'
import type { PreviewCell } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { isDamage } from '../state/causes.ts'
import { marked } from '../ui/marks.tsx'

export const oneLine = (text: string) => text.replace(/\r\n?|\n/g, '↵')

/** As much of a cell's text as came. */
export const textOf = (cell: PreviewCell | undefined) =>
  typeof cell === 'string' ? cell : cell && 'preview' in cell ? cell.preview : undefined

/** A cell on one line. A plain function, since a component for each cell would cost a page turn its frame. */
export function cellText(cell: PreviewCell | undefined, found?: RegExp): ComponentChildren {
  if (cell === undefined) return null
  if (cell === null) return <span class="null">null</span>
  if (cell === '') return <span class="empty-text" title="An empty string" />
  if (typeof cell === 'string') return marked(cell, found, oneLine)
  if ('preview' in cell) return [marked(cell.preview, found, oneLine), '…']
  return (
    <span class={isDamage(cell.lost) ? 'lost tone-damage' : 'lost tone-plain'} title={cell.lost}>
      <span>{isDamage(cell.lost) ? 'lost' : cell.lost}</span>
    </span>
  )
}

export const labelOf = (cell: PreviewCell | undefined, labels?: string[]) =>
  typeof cell === 'string' ? labels?.[Number(cell)] : undefined

/** A cell, and beside it its name if it is a ClassLabel's number. */
export function labelledText(cell: PreviewCell | undefined, labels?: string[], found?: RegExp): ComponentChildren {
  const label = labelOf(cell, labels)
  if (label === undefined) return cellText(cell, found)
  return (
    <>
      {cellText(cell, found)} <span class="class-label">{label}</span>
    </>
  )
}

/** A statistic's bound, with a mark if the writer cut it short. */
export const boundText = (text?: string, isTruncated?: boolean) =>
  text !== undefined && (
    <span class="mono" title={text}>
      {cellText(isTruncated ? { preview: text } : text)}
    </span>
  )
