import * as Plot from '@observablehq/plot'
import { colour, font, textWidth } from '../../ui/canvas.ts'
import { clamp } from '../../ui/numbers.ts'
import type { Size } from '../../ui/useViewport.ts'
import type { Design, Mark } from './series.ts'

const FONT_SIZE = 12
const LONGEST_LABEL = 22
const MARGIN = { left: 72, right: 28 }

const shortened = (label: string) => (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label)
const widthOf = (label: string) => textWidth(shortened(label), font(FONT_SIZE))
const distinct = (labels: string[]) => [...new Set(labels)]

/** Labels keep the result's order. They slant where they would touch, and thin out where even that is not enough. */
function labelAxis(labels: string[], width: number) {
  const room = (width - MARGIN.left - MARGIN.right) / labels.length
  const widest = Math.max(...labels.slice(0, 500).map(widthOf))
  const isSlanted = widest + 8 > room
  const step = Math.ceil(20 / room)
  const scale: Plot.ScaleOptions = {
    domain: labels,
    ticks: labels.filter((_, i) => i % step === 0),
    tickFormat: shortened,
    tickRotate: isSlanted ? -35 : 0,
    tickSize: 0,
    tickPadding: 8,
  }
  return { scale, height: isSlanted ? widest * 0.58 + 50 : 52 }
}

/** It is drawn inside the picture, so that a download has it too. */
function legend(series: string[]): Plot.Markish[] {
  let left = 0
  return series.flatMap((name, i) => {
    const dx = left
    left += widthOf(name) + 32
    const place = { frameAnchor: 'top-left', dy: -48 } as const
    return [
      Plot.text(['■'], { ...place, dx, fill: colour(`series-${i}`) }),
      Plot.text([shortened(name)], { ...place, dx: dx + 15, fill: colour('ink') }),
    ]
  })
}

function shapes(kind: Design['kind'], marks: Mark[], isGrouped: boolean, bandWidth: number): Plot.Markish[] {
  const tip = {
    title: 'tip',
    fill: colour('raised'),
    stroke: colour('line-strong'),
    fontSize: FONT_SIZE,
    lineWidth: 40,
  }
  if (kind === 'Bars') {
    const place = isGrouped ? { fx: 'x', x: 'series', y: 'y' } : { x: 'x', y: 'y' }
    // A few bars do not swell to fill the picture.
    const inset = isGrouped ? 0 : Math.max(0, (bandWidth - 96) / 2)
    return [
      Plot.barY(marks, { ...place, fill: 'series', insetLeft: inset, insetRight: inset }),
      Plot.ruleY([0], { stroke: colour('line-strong') }),
      Plot.tip(marks, Plot.pointerX({ ...place, ...tip })),
    ]
  }
  const place = { x: 'x', y: 'y' }
  const ordered = typeof marks[0]?.x === 'string' ? marks : marks.toSorted((a, b) => +a.x - +b.x)
  return [
    kind === 'Lines'
      ? Plot.line(ordered, { ...place, stroke: 'series', strokeWidth: 1.75, marker: marks.length <= 60 && 'dot' })
      : Plot.dot(marks, {
          ...place,
          fill: 'series',
          r: clamp(60 / Math.sqrt(marks.length), 1.5, 4),
          fillOpacity: 0.75,
        }),
    Plot.tip(marks, Plot.pointer({ ...place, ...tip })),
  ]
}

interface Titles {
  x: string
  y?: string
}

/** A picture that stands alone: every colour and font is written into it. */
export function drawChart(kind: Design['kind'], marks: Mark[], titles: Titles, { width, height }: Size): SVGSVGElement {
  const series = distinct(marks.map((mark) => mark.series))
  const labels = distinct(marks.flatMap(({ x }) => (typeof x === 'string' ? [x] : [])))
  const axis = labels.length > 0 ? labelAxis(labels, width) : { scale: { ticks: width / 110 }, height: 52 }
  const across: Plot.ScaleOptions = {
    ...axis.scale,
    label: titles.x,
    labelAnchor: 'center',
    labelArrow: 'none',
    labelOffset: axis.height - 10,
  }
  const isGrouped = kind === 'Bars' && series.length > 1
  const svg = Plot.plot({
    width,
    height,
    marginTop: series.length > 1 ? 64 : 40,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    marginBottom: axis.height,
    ariaLabel: `${titles.y ?? series.join(', ')} by ${titles.x}`,
    style: { background: colour('paper'), color: colour('muted'), font: font(FONT_SIZE), whiteSpace: 'pre' },
    ...(isGrouped
      ? { fx: { ...across, axis: 'bottom', padding: 0.2 }, x: { axis: null, domain: series, padding: 0.05 } }
      : { x: { ...across, ...(labels.length > 0 && { type: kind === 'Bars' ? 'band' : 'point' }) } }),
    y: {
      label: titles.y ?? null,
      labelArrow: 'none',
      labelOffset: MARGIN.left - 12,
      grid: true,
      nice: true,
      tickSize: 0,
      tickFormat: formatTick,
    },
    color: { type: 'categorical', domain: series, range: series.map((_, i) => colour(`series-${i}`)) },
    marks: shapes(kind, marks, isGrouped, width / labels.length),
  }) as SVGSVGElement
  // The content security policy forbids the style element, whose rules are set above instead.
  svg.querySelector('style')?.remove()
  if (series.length > 1) svg.append(...legendOf(series, width, height))
  svg.querySelector<SVGElement>('[aria-label="tip"]')?.style.setProperty('color', colour('ink'))
  svg.role = 'img'
  return svg
}

function legendOf(series: string[], width: number, height: number): Element[] {
  const picture = Plot.plot({ width, height, marginTop: 64, marginLeft: MARGIN.left, marks: legend(series) })
  return [...picture.querySelectorAll(':scope > g')]
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 })
const plain = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 8 })

const formatTick = (value: number) => (Math.abs(value) >= 1e6 ? compact : plain).format(value)
