import { useSignal } from '@preact/signals'
import { useMemo } from 'preact/hooks'
import { select } from '../../state/navigate.ts'
import { selection } from '../../state/view.ts'
import { type Box, colour, fill, fitted, font, outline, type Pen, useDrawing, veil } from '../../ui/canvas.ts'
import { Legend } from '../../ui/Legend.tsx'
import { clamp } from '../../ui/numbers.ts'
import { ARROWS, type Point, pointOf } from '../../ui/point.ts'
import { useViewport } from '../../ui/useViewport.ts'
import { regionAt, selectionOf, type Survey } from '../regions.ts'
import { type GroupSkip, useSkips } from '../skips.ts'
import { Tip } from '../Tip.tsx'
import { describe, type Heat, heatOf, type Measure } from './cells.ts'

const AXIS_HEIGHT = 20
const LEAST_CELL = 4
const MOST_CELL = { width: 140, height: 36 }

/** Where the cells lie: the first of them, which all the others repeat. */
const boxOf = (first: Box, { x, y }: Point): Box => {
  const gap = Math.min(first.width, first.height) > 8 ? 1 : 0
  const [left, top] = [Math.round(first.x + x * first.width), Math.round(first.y + y * first.height)]
  const [right, bottom] = [Math.round(first.x + (x + 1) * first.width), Math.round(first.y + (y + 1) * first.height)]
  return { x: left, y: top, width: right - left - gap, height: bottom - top - gap }
}

function forEachCell({ chunks, across }: Heat, first: Box, visit: (chunk: number, box: Box) => void): void {
  chunks.forEach((chunk, cell) => {
    if (chunk >= 0) visit(chunk, boxOf(first, { x: cell % across, y: Math.floor(cell / across) }))
  })
}

function drawFigures(pen: Pen, { layout }: Survey, measure: Measure, heat: Heat, first: Box): void {
  if (first.width <= 52 || first.height <= 15) return
  pen.textAlign = 'center'
  pen.fillStyle = colour('ink')
  forEachCell(heat, first, (chunk, { x, y, width, height }) =>
    pen.fillText(describe(regionAt(layout, chunk), measure), x + width / 2, y + height / 2 + 4),
  )
}

/** Veils as much of each cell as the filter skipped of its row group. */
function drawSkips(pen: Pen, skips: Iterable<GroupSkip>, groups: number, { across, down }: Heat, first: Box): void {
  const width = (first.width * across) / groups
  for (const { rowGroup, share } of skips) {
    const [left, right] = [Math.round(first.x + rowGroup * width), Math.round(first.x + (rowGroup + share) * width)]
    veil(pen, { x: left, y: first.y, width: right - left, height: Math.round(down * first.height) })
  }
}

function drawAxes(pen: Pen, { leaves, overview }: Survey, { across, down }: Heat, first: Box): void {
  pen.fillStyle = colour('muted')
  pen.textAlign = 'center'
  for (let x = 0; x < across; x += Math.ceil(44 / first.width)) {
    pen.fillText(
      String(Math.ceil((x * overview.rowGroups.length) / across)),
      first.x + (x + 0.5) * first.width,
      AXIS_HEIGHT - 7,
    )
  }
  pen.textAlign = 'right'
  pen.fillText('Row group', first.x - 10, AXIS_HEIGHT - 7)
  pen.fillStyle = colour('ink')
  for (let y = 0; y < down; y += Math.ceil(13 / first.height)) {
    const path = leaves[Math.ceil((y * leaves.length) / down)]?.path ?? ''
    pen.fillText(fitted(pen, path, first.x - 10), first.x - 10, first.y + (y + 0.5) * first.height + 4)
  }
}

/** Row groups across and columns down. */
export function HeatGrid({ survey, measure }: { survey: Survey; measure: Measure }) {
  const [canvas, size] = useViewport<HTMLCanvasElement>()
  const left = Math.min(160, Math.round(size.width / 3))
  const [width, height] = [Math.max(LEAST_CELL, size.width - left), Math.max(LEAST_CELL, size.height - AXIS_HEIGHT)]
  const heat = useMemo(
    () => heatOf(survey, measure, Math.floor(width / LEAST_CELL), Math.floor(height / LEAST_CELL)),
    [survey, measure, width, height],
  )
  const first = {
    x: left,
    y: AXIS_HEIGHT,
    width: Math.min(MOST_CELL.width, width / heat.across),
    height: Math.min(MOST_CELL.height, height / heat.down),
  }

  const { rowGroup, leaf } = selection.value
  const skips = useSkips(survey)
  const groups = survey.overview.rowGroups.length
  const current = rowGroup !== undefined &&
    leaf !== undefined && {
      x: Math.floor((rowGroup * heat.across) / groups),
      y: Math.floor((leaf * heat.down) / survey.leaves.length),
    }
  const draw = (pen: Pen) => {
    pen.font = font(11)
    forEachCell(heat, first, (chunk, box) => fill(pen, box, heat.colourOf(chunk)))
    drawSkips(pen, skips.values(), groups, heat, first)
    drawFigures(pen, survey, measure, heat, first)
    drawAxes(pen, survey, heat, first)
    if (current) outline(pen, boxOf(first, current))
  }
  useDrawing(canvas, size, draw, [heat, rowGroup, leaf, skips])

  const cellAt = ({ x, y }: Point) => ({
    x: Math.floor((x - first.x) / first.width),
    y: Math.floor((y - first.y) / first.height),
  })
  const regionIn = ({ x, y }: Point) => {
    const chunk = x >= 0 && x < heat.across ? (heat.chunks[y * heat.across + x] ?? -1) : -1
    return chunk < 0 ? undefined : regionAt(survey.layout, chunk)
  }
  const choose = (cell: Point) => {
    const region = regionIn(cell)
    if (region) select(selectionOf(region))
  }
  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROWS[event.key]
    if (!step) return
    event.preventDefault()
    choose(
      current
        ? { x: clamp(current.x + step.x, 0, heat.across - 1), y: clamp(current.y + step.y, 0, heat.down - 1) }
        : { x: 0, y: 0 },
    )
  }
  const pointer = useSignal<Point>()
  const pointed = pointer.value && regionIn(cellAt(pointer.value))

  return (
    <>
      <div class="canvas-frame">
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${measure} of each column chunk. The arrow keys choose the one that the inspector shows.`}
          tabIndex={0}
          onClick={(event) => choose(cellAt(pointOf(event)))}
          onKeyDown={onKeyDown}
          onPointerMove={(event) => (pointer.value = pointOf(event))}
          onPointerLeave={() => (pointer.value = undefined)}
        />
        {pointer.value && pointed && (
          <Tip
            at={pointer.value}
            within={size}
            around={boxOf(first, cellAt(pointer.value))}
            title={`Row group ${pointed.rowGroup} › ${survey.leaves[pointed.leaf ?? -1]?.path}`}
          >
            {measure}: {describe(pointed, measure)}
            <div>{skips.get(pointed.rowGroup ?? -1)?.text}</div>
          </Tip>
        )}
      </div>
      <div class="plan-foot">
        <Legend of={heat.key} />
        {skips.size > 0 && <span class="muted clip push">The filter skipped what is veiled.</span>}
        {heat.chunks.length < groups * survey.leaves.length && (
          <span class="muted clip push">Each cell shows the highest of several chunks.</span>
        )}
      </div>
    </>
  )
}
