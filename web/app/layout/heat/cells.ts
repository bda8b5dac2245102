import { formatBytes, formatRatio, formatShare } from '../../ui/format.ts'
import type { Key } from '../../ui/Legend.tsx'
import { sequence } from '../../ui/numbers.ts'
import { RATIO_KEY, ratioColour } from '../colouring.ts'
import { kindAt, type Region, sizeAt, type Survey } from '../regions.ts'

export const MEASURES = ['Size', 'Compression', 'Nulls'] as const
export type Measure = (typeof MEASURES)[number]

const SHADES = sequence(0, 6).map((i) => `shade-${i}`)

/** Chunks gathered into as many cells as fit. Each cell stands for its chunk with the highest figure. */
export interface Heat {
  across: number
  down: number
  /** Positions in the layout, a leaf after another; -1 where there is no chunk. */
  chunks: Int32Array
  colourOf: (chunk: number) => string
  key: Key
}

/** NaN where the footer does not tell. */
function figureOf({ layout }: Survey, measure: Measure, chunk: number): number {
  if (measure === 'Size') return sizeAt(layout, chunk)
  if (measure === 'Compression') return (layout.uncompressedSize[chunk] ?? NaN) / sizeAt(layout, chunk)
  const nulls = layout.nulls[chunk] ?? -1
  return nulls < 0 ? NaN : nulls / (layout.values[chunk] ?? NaN)
}

export function describe({ start, end, uncompressedSize = 0, nulls, values = 0 }: Region, measure: Measure): string {
  if (measure === 'Size') return formatBytes(end - start)
  if (measure === 'Compression') return formatRatio(uncompressedSize, end - start)
  return nulls === undefined ? 'unknown' : formatShare(nulls, values)
}

export function heatOf(survey: Survey, measure: Measure, mostAcross: number, mostDown: number): Heat {
  const { layout, leaves, overview } = survey
  const groups = overview.rowGroups.length
  const [across, down] = [Math.min(groups, mostAcross), Math.min(leaves.length, mostDown)]
  const chunks = new Int32Array(across * down).fill(-1)
  let highest = 0
  for (let chunk = 0; chunk < layout.kind.length; chunk++) {
    const [leaf = -1, group = -1] = [layout.leaf[chunk], layout.rowGroup[chunk]]
    if (leaf < 0 || kindAt(layout, chunk) !== 'chunk') continue
    const cell = Math.floor((leaf * down) / leaves.length) * across + Math.floor((group * across) / groups)
    const [held = -1, figure] = [chunks[cell], figureOf(survey, measure, chunk)]
    if (held < 0 || figure > figureOf(survey, measure, held)) chunks[cell] = chunk
    if (figure > highest) highest = figure
  }

  // The palest shade is kept for exactly zero.
  const steps = SHADES.length - 1
  const spell = (figure: number) => (measure === 'Size' ? formatBytes(figure) : formatShare(figure, 1))
  const shadeKey: Key = SHADES.slice(0, highest > 0 ? undefined : 1).map((shade, i) => [
    `${i > 0 ? '≤ ' : ''}${spell((highest * i) / steps)}`,
    shade,
  ])
  const colourOf = (chunk: number) => {
    const figure = figureOf(survey, measure, chunk)
    if (Number.isNaN(figure)) return 'room-index'
    return measure === 'Compression'
      ? ratioColour(figure)
      : (SHADES[Math.ceil(steps * (figure / (highest || 1)))] ?? 'room-index')
  }
  return {
    across,
    down,
    chunks,
    colourOf,
    key: measure === 'Compression' ? RATIO_KEY : shadeKey.slice(measure === 'Size' ? 1 : 0),
  }
}
