import type { Signal } from '@preact/signals'
import type { PageInfo } from 'parquet-floorplan'
import { useOpened, useRead } from '../../state/table.ts'
import { pause } from '../../ui/useAsync.ts'
import type { Scene } from './draw.ts'
import { floorOf, isDivided } from './projection.ts'
import type { Room } from './rooms.ts'

/** A chunk's pages are fetched once it covers this many square pixels. Over a network, finding them costs far more. */
const LEAST_AREA = { local: 3200, remote: 120_000 }
const REST_MS = 90

function roomyChunks(scene: Scene, room: Room, leastArea: number): Room[] {
  const floor = floorOf(room, scene)
  if (!floor || floor.width * floor.height < leastArea) return []
  if (room.level === 'region') return [room]
  return isDivided(scene, room)
    ? scene.building.inner(room).flatMap((inner) => roomyChunks(scene, inner, leastArea))
    : []
}

/** Once the plan is at rest, adds to `pages` those of the selected chunk and of the chunks large enough to show them. */
export function usePagesInView(scene: Scene, pages: Map<number, PageInfo[]>, changes: Signal<number>): void {
  const { building, framing, selected } = scene
  const { isRemote } = useOpened().choice
  useRead(
    async (table, signal) => {
      await pause(REST_MS, signal)
      const isZoomed = framing.scale > 1
      const roomy =
        isRemote && !isZoomed ? [] : roomyChunks(scene, building.root, isRemote ? LEAST_AREA.remote : LEAST_AREA.local)
      for (const { main } of [...(selected?.level === 'region' ? [selected] : []), ...roomy]) {
        const { index, kind, rowGroup, leaf } = main
        if (kind !== 'chunk' || rowGroup === undefined || leaf === undefined || pages.has(index)) continue
        // A chunk whose pages cannot be listed stays one room. Selecting it tells why.
        const found = await table.pages({ file: building.survey.file, rowGroup, leaf, signal }).catch(() => [])
        signal.throwIfAborted()
        pages.set(index, found)
        changes.value++
      }
    },
    [building, framing, selected?.main.index],
  )
}
