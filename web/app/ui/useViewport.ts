import type { RefObject } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'

export interface Size {
  width: number
  height: number
}

export interface Viewport extends Size {
  top: number
  left: number
}

/** Follows an element's inner size and how far it is scrolled. */
export function useViewport<E extends HTMLElement>(): [RefObject<E | null>, Viewport] {
  const ref = useRef<E>(null)
  const [viewport, setViewport] = useState({ top: 0, left: 0, width: 0, height: 0 })

  useLayoutEffect(() => {
    const element = ref.current
    if (!element) return
    const measure = () => {
      const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight: height } = element
      setViewport((old) =>
        old.top === top && old.left === left && old.width === width && old.height === height
          ? old
          : { top, left, width, height },
      )
    }
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    element.addEventListener('scroll', measure, { passive: true })
    return () => observer.disconnect()
  }, [])

  return [ref, viewport]
}

/** The scroll position nearest to `position` at which a view of `size` shows `start` to `end`. */
export const scrolledToShow = (position: number, size: number, start: number, end: number) =>
  Math.min(start, Math.max(position, end - size))
