import type { PageInfo } from 'parquet-floorplan'
import type { Key } from '../ui/Legend.tsx'
import { lastAtMost, sequence } from '../ui/numbers.ts'
import { type EncodingClass, KINDS, type Region } from './regions.ts'

export const COLOURINGS = ['Column', 'Kind', 'Encoding', 'Compression'] as const
export type Colouring = (typeof COLOURINGS)[number]

const ROOM_COLOURS = sequence(0, 9).map((i) => `room-${i}`)
const RAMP = sequence(0, 6).map((i) => `ramp-${i}`)
const RATIO_STEPS = [0, 1.1, 1.5, 2, 3, 5]
const DICTIONARY_PAGE = 'room-1'

const ENCODING_COLOURS: Record<EncodingClass, string> = {
  none: 'room-plain',
  plain: 'room-1',
  dictionary: 'room-0',
  fallback: 'room-5',
  delta: 'room-2',
  split: 'room-3',
  rle: 'room-6',
}

export const RATIO_KEY: Key = RATIO_STEPS.map((step, i) => [
  i === 0 ? `under ${RATIO_STEPS[1]}×` : `${step}×`,
  RAMP[i] ?? '',
])

export const KEYS: Record<Exclude<Colouring, 'Column'>, Key> = {
  Kind: [
    ['Data', KINDS.chunk.colour],
    ['Dictionary', DICTIONARY_PAGE],
    ...(['bloom-filter', 'column-index', 'offset-index', 'footer', 'unaccounted'] as const).map((kind): Key[number] => [
      KINDS[kind].name,
      KINDS[kind].colour,
    ]),
  ],
  Encoding: Object.entries(ENCODING_COLOURS).slice(1),
  Compression: RATIO_KEY,
}

/** With more parts than this, the plan gathers them into wings. */
const MOST_ROOMS = 256

export const wingSize = (count: number) => (count > MOST_ROOMS ? Math.ceil(Math.sqrt(count)) : 1)

/** The columns of one wing share a colour, so that it is the same at every zoom. */
export const columnColour = (leaf: number, leafCount: number) =>
  ROOM_COLOURS[Math.floor(leaf / wingSize(leafCount)) % ROOM_COLOURS.length] ?? 'room-plain'

export const ratioColour = (ratio: number) => RAMP[lastAtMost(RATIO_STEPS, ratio)] ?? 'room-plain'

function encodingOf({ type, encoding = '' }: PageInfo): EncodingClass {
  if (type === 'dictionary' || encoding.endsWith('DICTIONARY')) return 'dictionary'
  if (encoding.startsWith('DELTA')) return 'delta'
  return ({ PLAIN: 'plain', BYTE_STREAM_SPLIT: 'split', RLE: 'rle' } as const)[encoding] ?? 'none'
}

export function colourOf(colouring: Colouring, leafCount: number, region: Region, page?: PageInfo): string {
  if (colouring === 'Kind') return page?.type === 'dictionary' ? DICTIONARY_PAGE : KINDS[region.kind].colour
  if (region.kind !== 'chunk') return region.kind === 'footer' ? 'room-footer' : 'room-index'
  if (region.leaf === undefined) return 'room-plain'
  if (colouring === 'Column') return columnColour(region.leaf, leafCount)
  if (colouring === 'Encoding') return ENCODING_COLOURS[page ? encodingOf(page) : region.encoding]
  return ratioColour(
    page
      ? page.uncompressedSize / (page.end - page.body)
      : (region.uncompressedSize ?? 0) / (region.end - region.start),
  )
}
