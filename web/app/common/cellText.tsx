import './cellText.css'
import type { PreviewCell } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { isDamage } from '../state/causes.ts'

/** Finds the text in any letter case, and keeps it when splitting by it. */
export const highlighter = (text: string) =>
  text ? new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')})`, 'iu') : undefined

function marked(text: string, found?: RegExp): ComponentChildren {
  const oneLine = (part: string) => part.replace(/\r\n?|\n/g, '↵')
  if (!found) return oneLine(text)
  return text.split(found).map((part, i) => (i % 2 === 1 ? <mark key={i}>{oneLine(part)}</mark> : oneLine(part)))
}

/** A cell on one line. A plain function, since a component for each cell would cost a page turn its frame. */
export function cellText(cell: PreviewCell | undefined, found?: RegExp): ComponentChildren {
  if (cell === undefined) return null
  if (cell === null) return <span class="null">null</span>
  if (cell === '') return <span class="empty-text" title="An empty string" />
  if (typeof cell === 'string') return marked(cell, found)
  if ('preview' in cell) return [marked(cell.preview, found), '…']
  return (
    <span class={isDamage(cell.lost) ? 'lost tone-damage' : 'lost tone-plain'} title={cell.lost}>
      <span>{isDamage(cell.lost) ? 'lost' : cell.lost}</span>
    </span>
  )
}

/** A statistic's bound, with a mark if the writer cut it short. */
export const boundText = (text?: string, isTruncated?: boolean) =>
  text !== undefined && (
    <span class="mono" title={text}>
      {cellText(isTruncated ? { preview: text } : text)}
    </span>
  )
