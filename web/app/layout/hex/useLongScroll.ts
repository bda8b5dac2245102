import { useLayoutEffect, useState } from 'preact/hooks'
import { clamp } from '../../ui/numbers.ts'
import { useViewport } from '../../ui/useViewport.ts'

/** No element can be as tall as a large file has lines, so this many scroll, and are swapped near either end. */
const LINES_THAT_SCROLL = 100_000
const MARGIN = 200

export function useLongScroll(lineCount: number, lineHeight: number) {
  const [ref, { top, width, height }] = useViewport<HTMLDivElement>()
  const [anchor, setAnchor] = useState({ base: 0, line: 0 })
  const { base } = anchor
  const scrolling = Math.min(lineCount, LINES_THAT_SCROLL)
  const first = base + Math.floor(top / lineHeight)
  const inView = Math.ceil(height / lineHeight)

  const scrollTo = (line: number) =>
    setAnchor({ base: clamp(line - LINES_THAT_SCROLL / 2, 0, lineCount - scrolling), line })
  useLayoutEffect(() => {
    if (!ref.current) return
    ref.current.scrollTop = (anchor.line - base) * lineHeight
    // The browser would tell of it only in the next frame, and until then `first` would be wrong.
    ref.current.dispatchEvent(new Event('scroll'))
  }, [anchor])

  useLayoutEffect(() => {
    const isNearTop = base > 0 && first < base + MARGIN
    const isNearBottom = base + scrolling < lineCount && first + inView > base + scrolling - MARGIN
    if (isNearTop || isNearBottom) scrollTo(first)
  }, [top])

  const style = { height: `${scrolling * lineHeight}px`, paddingTop: `${(first - base) * lineHeight}px` }
  return { ref, width, first, inView, style, scrollTo }
}
