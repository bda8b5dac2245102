import type { ByteSpan, Range } from 'parquet-floorplan'
import { useRef } from 'preact/hooks'
import { useLayout } from '../../state/structure.ts'
import { useRead } from '../../state/table.ts'

const BLOCK = 2048

export interface Stretch {
  start: number
  bytes: Uint8Array
  spans: ByteSpan[]
}

/** Bytes around a range, with their names. While more are read it keeps the last, which are still right for their offsets. */
export function useBytes(file: number, size: number, [from, to]: Range): { stretch?: Stretch; error?: Error } {
  const start = Math.max(0, Math.floor(from / BLOCK) - 1) * BLOCK
  const end = Math.min(size, (Math.ceil(to / BLOCK) + 1) * BLOCK)
  const last = useRef<Stretch | undefined>(undefined)
  // Naming bytes needs the layout, which the core would work out twice if it were asked for both at once.
  const hasLayout = useLayout().value !== undefined
  const { value, error } = useRead(
    async (table, signal) => {
      if (!hasLayout) return
      const range = { file, start, end, signal }
      const [bytes, spans] = await Promise.all([table.bytes(range), table.annotate(range)])
      return { start, bytes, spans }
    },
    [file, start, end, hasLayout],
  )
  last.current = value ?? last.current
  return { stretch: last.current, error }
}
