import type { ByteSpan, Range } from 'parquet-floorplan'
import { formatHex } from '../../ui/format.ts'
import { sequence, within } from '../../ui/numbers.ts'
import type { Stretch } from './useBytes.ts'

const FIELD_COLOURS = ['room-0', 'room-1', 'room-2', 'room-3']
const PART_COLOURS: Partial<Record<ByteSpan['kind'], string>> = {
  magic: 'room-footer',
  length: 'room-5',
  levels: 'room-6',
  values: 'room-4',
  bitset: 'room-8',
}

export const spanAt = (stretch: Stretch | undefined, offset: number) =>
  stretch?.spans.find((span) => span.start <= offset && offset < span.end)

/** The bytes that only open or close a struct would crowd out the fields. They are named when pointed at. */
const isWorthNaming = ({ kind, value }: ByteSpan) => kind !== 'field' || value !== undefined

const printable = (byte: number) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·')

interface Props {
  bytes: Range
  perLine: number
  digits: number
  stretch?: Stretch
  selected?: Range
  /** The span under the pointer, or else the selected one. */
  lit?: ByteSpan
}

export function HexLine({ bytes: [start, end], perLine, digits, stretch, selected, lit }: Props) {
  const parts = (stretch?.spans ?? []).flatMap((span, position) => {
    if (span.start >= end || span.end <= start) return []
    const colour = span.kind === 'field' ? FIELD_COLOURS[position % FIELD_COLOURS.length] : PART_COLOURS[span.kind]
    return {
      span,
      style: colour && { '--part': `var(--${colour})` },
      class: span === lit && span.kind === 'field' ? 'lit' : undefined,
    }
  })
  const cells = sequence(start, end).map((offset) => {
    const { style, class: litClass } = parts.find(({ span }) => within(offset, [span.start, span.end])) ?? {}
    return {
      offset,
      byte: stretch?.bytes[offset - stretch.start],
      style,
      class: offset === selected?.[0] ? 'cursor' : litClass,
    }
  })
  const column = (spell: (byte: number) => string) =>
    cells.map(({ offset, byte, ...look }) => (
      <span key={offset} data-offset={offset} {...look}>
        {byte === undefined ? '' : spell(byte)}
      </span>
    ))

  return (
    <div class="hex-line" style={{ '--per-line': perLine }}>
      <span class={selected && start < selected[1] && end > selected[0] ? 'hex-offset selected' : 'hex-offset'}>
        {`0x${formatHex(start, digits)}`}
      </span>
      <span class="hex-bytes">{column((byte) => formatHex(byte, 2))}</span>
      <span class="hex-text" aria-hidden="true">
        {column(printable)}
      </span>
      <span class="hex-names clip">
        {parts.map(
          ({ span, ...look }) =>
            span.start >= start &&
            isWorthNaming(span) && (
              <span key={span.start} data-offset={span.start} {...look}>
                {span.name.split('.').at(-1)}
                {span.value !== undefined && <span class="muted"> {span.value}</span>}
              </span>
            ),
        )}
      </span>
    </div>
  )
}
