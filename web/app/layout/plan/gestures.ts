import type { TargetedPointerEvent } from 'preact'
import { useRef } from 'preact/hooks'
import { ARROWS, type Point, pointOf } from '../../ui/point.ts'
import type { Camera } from './camera.ts'

export const ZOOM_STEP = 1.6
const KEY_PAN = 60
/** A press that moves less than this is a click. */
const CLICK_SLOP = 5

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y)

/** Handlers by which a drag or the arrows pan, and the wheel or a pinch zooms. */
export function useGestures(camera: Camera, on: { click: (at: Point) => void; hover: (at?: Point) => void }) {
  const pressed = useRef(new Map<number, Point>()).current
  const travelled = useRef(0)

  return {
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      if (event.button !== 0) return
      event.currentTarget.setPointerCapture(event.pointerId)
      travelled.current = pressed.size === 0 ? 0 : Infinity
      pressed.set(event.pointerId, pointOf(event))
    },
    onPointerMove(event: PointerEvent) {
      const [from, to] = [pressed.get(event.pointerId), pointOf(event)]
      on.hover(from ? undefined : to)
      if (!from) return
      const other = [...pressed.values()].find((point) => point !== from)
      pressed.set(event.pointerId, to)
      travelled.current += distance(from, to)
      if (other) camera.zoom(distance(to, other) / Math.max(1, distance(from, other)), other)
      else camera.pan(from.x - to.x, from.y - to.y)
    },
    onLostPointerCapture: (event: PointerEvent) => void pressed.delete(event.pointerId),
    onPointerLeave: () => on.hover(),
    onClick(event: MouseEvent) {
      if (travelled.current < CLICK_SLOP) on.click(pointOf(event))
    },
    onWheel(event: WheelEvent) {
      event.preventDefault()
      on.hover()
      // A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps.
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) camera.pan(event.deltaX, 0)
      else camera.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0025)), pointOf(event))
    },
    onKeyDown(event: KeyboardEvent) {
      const step = ARROWS[event.key]
      if (!step) return
      event.preventDefault()
      camera.pan(step.x * KEY_PAN, step.y * KEY_PAN)
    },
  }
}
