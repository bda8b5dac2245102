import type { ComponentChildren } from 'preact'
import type { Box } from '../ui/canvas.ts'
import type { Point } from '../ui/point.ts'
import type { Size } from '../ui/useViewport.ts'

const GAP = 14

interface Props {
  at: Point
  /** The canvas. The tip opens towards its middle. */
  within: Size
  /** The thing pointed at, which gets a frame. */
  around: Box
  title: string
  children: ComponentChildren
}

export function Tip({ at, within, around, title, children }: Props) {
  const place = {
    ...(at.x < within.width / 2 ? { left: `${at.x + GAP}px` } : { right: `${within.width - at.x + GAP}px` }),
    ...(at.y < within.height / 2 ? { top: `${at.y + GAP}px` } : { bottom: `${within.height - at.y + GAP}px` }),
  }
  return (
    <>
      <div
        class="tip-frame"
        style={{
          left: `${around.x}px`,
          top: `${around.y}px`,
          width: `${around.width}px`,
          height: `${around.height}px`,
        }}
      />
      <div class="tip figure" style={place}>
        <strong>{title}</strong>
        {children}
      </div>
    </>
  )
}
