import './HexView.css'
import { useLayoutEffect, useState } from 'preact/hooks'
import { select } from '../../state/navigate.ts'
import { selection } from '../../state/view.ts'
import { formatCount, formatHex } from '../../ui/format.ts'
import { clamp, sequence } from '../../ui/numbers.ts'
import { ARROWS } from '../../ui/point.ts'
import type { Survey } from '../regions.ts'
import { HexLine, spanAt } from './HexLine.tsx'
import { useBytes } from './useBytes.ts'
import { useLongScroll } from './useLongScroll.ts'

const LINE_HEIGHT = 20

function offsetUnder({ target }: Event): number | undefined {
  const offset = target instanceof Element ? target.closest<HTMLElement>('[data-offset]')?.dataset.offset : undefined
  return offset === undefined ? undefined : Number(offset)
}

export function HexView({
  survey: {
    file,
    overview: { size },
  },
}: {
  survey: Survey
}) {
  const [perLine, setPerLine] = useState(16)
  const lineCount = Math.ceil(size / perLine)
  const { ref, width, first, inView, style, scrollTo } = useLongScroll(lineCount, LINE_HEIGHT)
  useLayoutEffect(() => setPerLine(width > 0 && width < 640 ? 8 : 16), [width])
  const end = clamp(first + inView + 1, first, lineCount)
  const { stretch, error } = useBytes(file, size, [first * perLine, end * perLine])

  const { bytes } = selection.value
  const cursor = Math.min(bytes?.[0] ?? 0, size - 1)
  useLayoutEffect(() => {
    const line = Math.floor(cursor / perLine)
    const last = first + inView - 2
    // One step past the bottom scrolls by a line; a jump puts what was selected at the top.
    if (line === last + 1 && inView > 1) scrollTo(first + 1)
    else if (line < first || line > last) scrollTo(line)
  }, [bytes, perLine])

  const [pointed, setPointed] = useState<number>()
  const described = pointed ?? cursor
  const span = spanAt(stretch, described)
  const selectByte = (offset: number | undefined) => {
    if (offset === undefined) return
    const { rowGroup, leaf, page } = spanAt(stretch, offset) ?? {}
    select({ rowGroup, leaf, page, bytes: [offset, offset + 1] })
  }
  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROWS[event.key]
    if (!step) return
    event.preventDefault()
    setPointed(undefined)
    selectByte(clamp(cursor + step.x + step.y * perLine, 0, size - 1))
  }

  const digits = Math.max(4, size.toString(16).length)
  return (
    <section class="hex" aria-label="Bytes">
      <div class="hex-status" role="status">
        <span class="figure muted">
          {formatCount(described)} <span class="wide-only">· 0x{formatHex(described, 1)}</span>
        </span>
        <span class="clip">
          {error?.message}
          {span && (
            <>
              <span class="muted wide-only">{span.within} › </span>
              {span.name}
              {span.value !== undefined && <span class="fold-value mono"> {span.value}</span>}
            </>
          )}
        </span>
      </div>
      <div
        ref={ref}
        class="hex-lines mono"
        role="group"
        aria-label="Hex dump. The arrow keys move from byte to byte."
        tabIndex={0}
        onClick={(event) => selectByte(offsetUnder(event))}
        onMouseOver={(event) => setPointed(offsetUnder(event))}
        onMouseLeave={() => setPointed(undefined)}
        onKeyDown={onKeyDown}
      >
        <div style={{ ...style, '--line-height': `${LINE_HEIGHT}px` }}>
          {sequence(first, end).map((line) => (
            <HexLine
              key={line}
              bytes={[line * perLine, Math.min(size, (line + 1) * perLine)]}
              perLine={perLine}
              digits={digits}
              stretch={stretch}
              selected={bytes}
              lit={span}
            />
          ))}
        </div>
      </div>
    </section>
  )
}
