import './ByteStrip.css'
import type { Range } from 'parquet-floorplan'
import { colour, fill, font, hatch, type Pen, useDrawing } from '../ui/canvas.ts'
import { formatBytes, formatOffsets, plural } from '../ui/format.ts'
import { lastAtMost } from '../ui/numbers.ts'
import { type Size, useViewport } from '../ui/useViewport.ts'
import { kindAt, KINDS, type Survey } from './regions.ts'
import { useDamage } from './useSurvey.ts'

const SCALE_HEIGHT = 16
const TICK_SPACING = 110

function drawRegions(pen: Pen, { layout, overview }: Survey, { width, height }: Size): void {
  const hasWalls = overview.rowGroups.length < width / 6
  let lastGroup: number | undefined
  for (let x = 0; x < width; x++) {
    const index = lastAtMost(layout.start, ((x + 0.5) * overview.size) / width)
    const kind = kindAt(layout, index)
    const group = kind === 'chunk' ? layout.rowGroup[index] : lastGroup
    // Each column reaches under the next, or seams would show where a CSS pixel is not a whole number of the screen's.
    fill(pen, { x, y: 0, width: 2, height }, hasWalls && x > 0 && group !== lastGroup ? 'wall' : KINDS[kind].colour)
    lastGroup = group
  }
}

function drawScale(pen: Pen, size: number, { width, height }: Size): void {
  const least = Math.max(1, (size * TICK_SPACING) / width)
  const power = 10 ** Math.floor(Math.log10(least))
  const step = power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10)
  pen.font = font(10)
  pen.fillStyle = colour('muted')
  for (let offset = 0; (offset * width) / size < width - 96; offset += step) {
    const x = Math.round((offset * width) / size)
    pen.fillRect(x, height - SCALE_HEIGHT, 1, SCALE_HEIGHT - 3)
    pen.fillText(offset === 0 ? '0' : formatBytes(offset), x + 4, height - 3)
  }
  pen.fillRect(width - 1, height - SCALE_HEIGHT, 1, SCALE_HEIGHT - 3)
  pen.textAlign = 'right'
  pen.fillText(formatBytes(size), width - 5, height - 3)
}

interface Props {
  survey: Survey
  marked?: Range
  onPick: (offset: number) => void
}

/** The file from its first byte to its last, strictly to scale, with damage in red. */
export function ByteStrip({ survey, marked, onPick }: Props) {
  const [canvas, view] = useViewport<HTMLCanvasElement>()
  const damage = useDamage(survey.file)
  const { size } = survey.overview

  const draw = (pen: Pen) => {
    const band = { width: view.width, height: view.height - SCALE_HEIGHT }
    const boxOf = ([start, end]: Range) => {
      const width = Math.max(3, ((end - start) * view.width) / size)
      return { ...band, x: Math.min(view.width - width, (start * view.width) / size), y: 0, width }
    }
    drawRegions(pen, survey, band)
    drawScale(pen, size, view)
    if (marked) fill(pen, boxOf(marked), 'accent')
    for (const range of damage) {
      fill(pen, boxOf(range), 'damage-fill')
      hatch(pen, boxOf(range), 'damage-wash')
    }
  }
  useDrawing(canvas, view, draw, [survey, damage, marked])

  const damaged = damage.length > 0 ? `, damaged at bytes ${damage.slice(0, 5).map(formatOffsets).join('; ')}` : ''
  return (
    <div class="byte-strip">
      <canvas
        ref={canvas}
        role="img"
        aria-label={`The file's ${plural(size, 'byte')} to scale${damaged}`}
        onClick={({ offsetX }) => onPick(Math.min(size - 1, Math.floor((offsetX * size) / view.width)))}
      />
    </div>
  )
}
