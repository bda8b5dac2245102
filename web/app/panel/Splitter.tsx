import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import Split from 'split.js'
import { clamp } from '../ui/numbers.ts'
import { ARROWS } from '../ui/point.ts'

/** On a narrow screen the details are below the rows, as in `base.css`. */
const NARROW = matchMedia('(width < 760px)')
const LEAST_SIZE = 120
/** These are in hundredths of the whole. */
const STEP = 5
const LIMITS = [15, 85] as const

/** The share that the details were last given, beside the rows and below them. */
const shares: { horizontal?: number; vertical?: number } = {}

function useDirection(): keyof typeof shares {
  const [isNarrow, setNarrow] = useState(NARROW.matches)
  useLayoutEffect(() => {
    const follow = () => setNarrow(NARROW.matches)
    NARROW.addEventListener('change', follow)
    return () => NARROW.removeEventListener('change', follow)
  }, [])
  return isNarrow ? 'vertical' : 'horizontal'
}

/** Resizes the details, which come just after it. */
export function Splitter() {
  const ref = useRef<HTMLDivElement>(null)
  const split = useRef<Split.Instance>(null)
  const direction = useDirection()
  const [share, setShare] = useState(0)
  const remember = (size: number) => setShare((shares[direction] = size))

  useLayoutEffect(() => {
    const gutter = ref.current
    const [rows, details] = [gutter?.previousElementSibling, gutter?.nextElementSibling]
    if (!gutter || !(rows instanceof HTMLElement) || !(details instanceof HTMLElement)) return
    const side = direction === 'horizontal' ? 'offsetWidth' : 'offsetHeight'
    const size = shares[direction] ?? (100 * details[side]) / (rows[side] + details[side])
    setShare(size)
    split.current = Split([rows, details], {
      direction,
      sizes: [100 - size, size],
      minSize: LEAST_SIZE,
      snapOffset: 0,
      gutterSize: 1,
      gutter: () => gutter,
      gutterStyle: () => ({}),
      // The rows take whatever the details leave.
      elementStyle: (dimension, percent, _, position) => (position === 0 ? {} : { [dimension]: `${percent}%` }),
      onDragEnd: ([, dragged = size]) => remember(dragged),
    })
    return () => {
      split.current?.destroy(true, true)
      details.removeAttribute('style')
    }
  }, [direction])

  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key]
    if (!arrow) return
    event.preventDefault()
    const size = clamp(share - (arrow.x + arrow.y) * STEP, ...LIMITS)
    split.current?.setSizes([100 - size, size])
    remember(size)
  }
  return (
    <div
      ref={ref}
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Size of the details"
      aria-orientation={direction === 'horizontal' ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round(share)}
      onKeyDown={onKeyDown}
    />
  )
}
