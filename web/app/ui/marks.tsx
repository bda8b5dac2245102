import type { ComponentChildren } from 'preact'

/** Finds the text in any letter case, and keeps it when splitting by it. */
export const highlighter = (text: string) =>
  text ? new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')})`, 'iu') : undefined

/** Marks what a `highlighter` finds. `spell` changes each piece after that. */
export function marked(text: string, found?: RegExp, spell = (piece: string) => piece): ComponentChildren {
  if (!found) return spell(text)
  return text.split(found).map((piece, i) => (i % 2 === 1 ? <mark key={i}>{spell(piece)}</mark> : spell(piece)))
}

const CONTEXT = 10

/** Leaves out the start of a text if its first match would not lie within `room` characters. */
export function fromFirstMatch(text: string, found: RegExp, room: number): string {
  const match = found.exec(text)
  if (!match || match.index <= CONTEXT || match.index + match[0].length <= room) return text
  const before = Math.max(0, Math.min(CONTEXT, Math.floor(room) - match[0].length - 2))
  return `…${text.slice(match.index - before).replace(/^[\udc00-\udfff]/, '')}`
}
