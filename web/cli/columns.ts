import measure from 'fast-string-truncated-width'
import { oneLine } from './terminal.ts'

const GAP = '  '

/** In a terminal's cells, of which a Chinese character or an emoji takes two. */
const widthOf = (text: string) => measure(text).width

function cut(text: string, limit: number): string {
  const { truncated, index } = measure(text, { limit, ellipsisWidth: 1 })
  return truncated ? `${text.slice(0, index)}…` : text
}

const linesOf = (headings: string[], rows: string[][]) =>
  [headings.map((heading) => heading.replace(/^[<>]/, '')), ...rows].map((line) => line.map(oneLine))

/** The width that each column needs to be shown whole. */
export function naturalWidths(headings: string[], rows: string[][]): number[] {
  const lines = linesOf(headings, rows)
  return headings.map((_, c) => lines.reduce((width, line) => Math.max(width, widthOf(line[c])), 0))
}

/**
 * A heading that starts with `>` sets its column to the right, and one with `<` to the left, as is usual. Only the
 * columns that have a width are shown, and what is wider ends in an ellipsis.
 */
export function columns(headings: string[], rows: string[][], widths = naturalWidths(headings, rows)): string {
  function fit(whole: string, c: number): string {
    const cell = cut(whole, widths[c])
    const padding = ' '.repeat(Math.max(0, widths[c] - widthOf(cell)))
    return headings[c].startsWith('>') ? padding + cell : cell + padding
  }
  return linesOf(headings, rows)
    .map((line) => line.slice(0, widths.length).map(fit).join(GAP).trimEnd())
    .join('\n')
}

/**
 * The widths of as many of the first columns as fit in `room`, each between its least and its natural width. The widest
 * give way first.
 */
export function fittedWidths(natural: number[], least: number[], room: number): number[] {
  const total = (widths: number[]) => widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length)
  let count = 1
  while (count < natural.length && total(least.slice(0, count + 1)) <= room) count++
  const cappedAt = (cap: number) => natural.slice(0, count).map((width, c) => Math.max(least[c], Math.min(width, cap)))
  let cap = room
  while (cap > 1 && total(cappedAt(cap)) > room) cap--
  return cappedAt(cap).map((width) => Math.min(width, room))
}
