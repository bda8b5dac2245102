import type { Box } from '../../ui/canvas.ts'
import { sum } from '../../ui/numbers.ts'

/** No part gets less of its parent than this, or a magic number could never be seen or clicked. */
const LEAST_SHARE = 0.003
/** And all such enlargements together take no more than this. */
const MOST_ENLARGED = 0.15

/**
 * Fills `box` with tiles in reading order, whose areas follow `sizes`: a strip treemap, with as many strips as make
 * the tiles that matter about square.
 */
export function tile(box: Box, sizes: number[]): Box[] {
  const least = Math.max(1, sum(sizes)) * Math.min(LEAST_SHARE, MOST_ENLARGED / sizes.length)
  const weights = sizes.map((size) => Math.max(size, least))
  const total = sum(weights)
  const effectiveCount = total ** 2 / sum(weights.map((weight) => weight ** 2))
  const stripWeight = total / Math.max(1, Math.round(Math.sqrt((effectiveCount * box.height) / box.width)))

  const strips: number[][] = []
  let [passed, lastBand] = [0, -1]
  for (const weight of weights) {
    const band = Math.floor((passed + weight / 2) / stripWeight)
    if (band === lastBand) strips.at(-1)?.push(weight)
    else strips.push([weight])
    passed += weight
    lastBand = band
  }

  let y = box.y
  return strips.flatMap((strip) => {
    const weight = sum(strip)
    const height = (box.height * weight) / total
    let x = box.x
    const tiles = strip.map((part) => {
      const width = (box.width * part) / weight
      x += width
      return { x: x - width, y, width, height }
    })
    y += height
    return tiles
  })
}
