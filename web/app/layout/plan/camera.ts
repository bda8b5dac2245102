import { type Signal, useSignal } from '@preact/signals'
import { useEffect, useMemo, useRef } from 'preact/hooks'
import type { Box } from '../../ui/canvas.ts'
import { clamp } from '../../ui/numbers.ts'
import type { Point } from '../../ui/point.ts'
import type { Size } from '../../ui/useViewport.ts'

const MOST_ZOOM = 4096
const FLIGHT_MS = 260

/** The point of the plan at the top left corner of the view, and the magnification. */
export interface Framing extends Point {
  scale: number
}

const WHOLE: Framing = { x: 0, y: 0, scale: 1 }

export interface Camera {
  framing: Signal<Framing>
  pan: (right: number, down: number) => void
  /** Keeps the plan still under `about`, which is the middle by default. */
  zoom: (factor: number, about?: Point) => void
  /** Flies to where `box` takes up `share` of the view's width or height. */
  frame: (box: Box, share: number) => void
}

export function useCamera({ width, height }: Size): Camera {
  const framing = useSignal(WHOLE)
  const flight = useRef(0)
  useEffect(() => () => cancelAnimationFrame(flight.current), [])

  return useMemo(() => {
    const inBounds = ({ x, y, scale }: Framing) => ({
      x: clamp(x, 0, width - width / scale),
      y: clamp(y, 0, height - height / scale),
      scale,
    })
    const jump = (to: Framing) => {
      cancelAnimationFrame(flight.current)
      framing.value = inBounds(to)
    }
    const fly = (to: Framing) => {
      const [from, started] = [framing.value, performance.now()]
      const step = () => {
        const done = 1 - (1 - Math.min(1, (performance.now() - started) / FLIGHT_MS)) ** 3
        const between = (a: number, b: number) => a + (b - a) * done
        jump({ x: between(from.x, to.x), y: between(from.y, to.y), scale: 1 / between(1 / from.scale, 1 / to.scale) })
        if (done < 1) flight.current = requestAnimationFrame(step)
      }
      if (matchMedia('(prefers-reduced-motion: reduce)').matches) jump(to)
      else step()
    }
    jump(framing.peek())

    return {
      framing,
      pan(right, down) {
        const { x, y, scale } = framing.value
        jump({ x: x + right / scale, y: y + down / scale, scale })
      },
      zoom(factor, about = { x: width / 2, y: height / 2 }) {
        const { x, y, scale: old } = framing.value
        const scale = clamp(old * factor, 1, MOST_ZOOM)
        jump({ x: x + about.x / old - about.x / scale, y: y + about.y / old - about.y / scale, scale })
      },
      frame(box, share) {
        const scale = clamp(share * Math.min(width / box.width, height / box.height), 1, MOST_ZOOM)
        fly(
          inBounds({ x: box.x + (box.width - width / scale) / 2, y: box.y + (box.height - height / scale) / 2, scale }),
        )
      },
    }
  }, [width, height])
}
