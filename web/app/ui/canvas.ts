import type { RefObject } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { theme } from './theme.ts'
import type { Size } from './useViewport.ts'

export type Pen = CanvasRenderingContext2D

export interface Box extends Size {
  x: number
  y: number
}

const resolved = new Map<string, string>()

/** A token of `styles/tokens.css` as a colour that a canvas understands. */
export function colour(token: string): string {
  let value = resolved.get(token)
  if (!value) {
    const probe = document.head.appendChild(document.createElement('meta'))
    probe.style.color = `var(--${token})`
    value = getComputedStyle(probe).color
    resolved.set(token, value)
    probe.remove()
  }
  return value
}

theme.subscribe(() => resolved.clear())

const SANS = getComputedStyle(document.documentElement).getPropertyValue('--sans')

export const font = (size: number, weight = 400) => `${weight} ${size}px ${SANS}`

let ruler: OffscreenCanvasRenderingContext2D | null | undefined

export function textWidth(text: string, inFont: string): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext('2d')
  return ruler ? Object.assign(ruler, { font: inFont }).measureText(text).width : 0
}

/** Draws in CSS pixels, sharply, and again whenever the size, the theme or an input changes. */
export function useDrawing(
  ref: RefObject<HTMLCanvasElement | null>,
  size: Size,
  draw: (pen: Pen) => void,
  inputs: unknown[],
): void {
  useLayoutEffect(() => {
    const canvas = ref.current
    const pen = canvas?.getContext('2d')
    if (!canvas || !pen || size.width === 0 || size.height === 0) return
    const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)]
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    pen.reset()
    pen.scale(devicePixelRatio, devicePixelRatio)
    draw(pen)
  }, [size.width, size.height, theme.value, ...inputs])
}

export function fill(pen: Pen, { x, y, width, height }: Box, token: string): void {
  pen.fillStyle = colour(token)
  pen.fillRect(x, y, width, height)
}

const hatchings = new Map<string, CanvasPattern | null>()

/** Diagonal lines, so that damaged or skipped bytes are told by more than their colour. */
export function hatch(pen: Pen, { x, y, width, height }: Box, token: string): void {
  const ink = colour(token)
  if (!hatchings.has(ink)) {
    const tile = new OffscreenCanvas(6, 6)
    const tilePen = tile.getContext('2d')
    if (!tilePen) return
    tilePen.fillStyle = ink
    for (let i = 0; i < 6; i++) tilePen.fillRect(i, 5 - i, 1, 1)
    hatchings.set(ink, pen.createPattern(tile, 'repeat'))
  }
  pen.fillStyle = hatchings.get(ink) ?? ink
  pen.fillRect(x, y, width, height)
}

/** Covers what a filter did not read. */
export function veil(pen: Pen, box: Box): void {
  pen.globalAlpha = 0.8
  fill(pen, box, 'paper')
  pen.globalAlpha = 1
  hatch(pen, box, 'line-strong')
}

/** A frame that shows on any colour. */
export function outline(pen: Pen, { x, y, width, height }: Box): void {
  for (const [token, thickness] of [
    ['paper', 5],
    ['accent', 3],
  ] as const) {
    pen.strokeStyle = colour(token)
    pen.lineWidth = thickness
    pen.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1)
  }
}

/** Cuts text to about a width, in the middle if there is room, since names tend to differ at their ends. */
export function fitted(pen: Pen, text: string, width: number): string {
  const share = width / pen.measureText(text).width
  if (share >= 1) return text
  const kept = Math.max(0, Math.floor(text.length * share) - 2)
  const tail = kept < 10 ? 0 : Math.floor(kept * 0.4)
  return `${text.slice(0, kept - tail)}…${text.slice(text.length - tail)}`
}
