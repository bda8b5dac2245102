import type { Cell, Column } from 'parquet-floorplan'
import { isMoment } from '../summarise/summary.ts'

export const KINDS = ['Bars', 'Lines', 'Points'] as const
export const MOST_SERIES = 6

/** What to draw. Columns are given by their positions. */
export interface Design {
  kind: (typeof KINDS)[number]
  x: number
  ys: number[]
  /** A column each of whose values is a series of its own. */
  split?: number
}

export interface Mark {
  x: string | number | Date
  y: number
  series: string
  /** The cells as they are, since a double may have fewer digits. */
  tip: string
}

export const numbersOf = (columns: Column[]) =>
  columns.flatMap(({ kind }, position) => (kind === 'number' ? position : []))
export const labelsOf = (columns: Column[]) =>
  columns.flatMap(({ kind }, position) => (['text', 'boolean', 'temporal', 'number'].includes(kind) ? position : []))

/** Nothing unless there is a label or a time, and a number beside it. */
export function designFor(columns: Column[], rowCount: number): Design | undefined {
  const labels = labelsOf(columns)
  const [x, second] = labels
  const ys = numbersOf(columns).filter((position) => position !== x)
  const across = columns[x ?? -1]
  if (x === undefined || !across || ys.length === 0) return undefined
  const kind =
    isMoment(across) && rowCount > 2 ? 'Lines' : across.kind === 'number' && rowCount > 60 ? 'Points' : 'Bars'
  const split = second !== undefined && ['text', 'boolean'].includes(columns[second]?.kind ?? '') ? second : undefined
  return { kind, x, ys: ys.slice(0, 1), split }
}

const textOf = (cell: Cell | undefined) => (typeof cell === 'string' ? cell : 'null')

/** Bars stand on labels. Lines and points stand on times and numbers where they can. */
function positionOf(column: Column, cell: Cell | undefined, kind: Design['kind']): Mark['x'] {
  if (kind === 'Bars') return textOf(cell)
  if (isMoment(column)) return new Date(textOf(cell).replace(/ (.*?)Z?$/, 'T$1Z'))
  return column.kind === 'number' ? Number(textOf(cell)) : textOf(cell)
}

/** Leaves out what has no place on an axis: nulls, NaN and the infinities. */
export function marksOf(columns: Column[], rows: Cell[][], { kind, x, ys, split }: Design): Mark[] {
  const across = columns[x]
  if (!across) return []
  const marks = rows.flatMap((row) =>
    ys.map((y) => {
      const series = [
        split !== undefined && textOf(row[split]),
        (split === undefined || ys.length > 1) && columns[y]?.name,
      ]
      const told = [x, ...(split === undefined ? [] : [split]), y]
      return {
        x: positionOf(across, row[x], kind),
        y: Number(textOf(row[y])),
        series: series.filter((part) => part !== false).join(', '),
        tip: told.map((column) => `${columns[column]?.name ?? ''}: ${textOf(row[column])}`).join('\n'),
      }
    }),
  )
  return marks.filter((mark) => Number.isFinite(mark.y) && (typeof mark.x === 'string' || Number.isFinite(+mark.x)))
}
