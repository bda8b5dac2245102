import { type Signal, useSignal } from '@preact/signals'
import type { PageInfo } from 'parquet-floorplan'
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { select } from '../../state/navigate.ts'
import { type Selection, selection } from '../../state/view.ts'
import { Button } from '../../ui/Button.tsx'
import { useDrawing } from '../../ui/canvas.ts'
import { formatBytes, formatRatio, formatRows, formatShare } from '../../ui/format.ts'
import { Legend } from '../../ui/Legend.tsx'
import { type Point, pointOf } from '../../ui/point.ts'
import { useViewport } from '../../ui/useViewport.ts'
import { type Colouring, KEYS } from '../colouring.ts'
import { KINDS, type Survey } from '../regions.ts'
import { useSkips } from '../skips.ts'
import { Tip } from '../Tip.tsx'
import { useDamage } from '../useSurvey.ts'
import { type Camera, useCamera } from './camera.ts'
import { drawPlan, type Scene } from './draw.ts'
import { useGestures, ZOOM_STEP } from './gestures.ts'
import { floorOf, roomsAt } from './projection.ts'
import { Building, nameOf, type Room, selectionOfRoom } from './rooms.ts'
import { usePagesInView } from './usePagesInView.ts'

/** The smallest room that holds the selected bytes, and no smaller than what was selected. */
function roomOf(building: Building, { bytes, rowGroup, leaf, page }: Selection): Room | undefined {
  const path = bytes ? building.pathTo(bytes).slice(1) : []
  if (rowGroup !== undefined && leaf === undefined) return path[0]
  return path.findLast((room) => room.level !== 'page' || page !== undefined)
}

/** The square pixels below which a room that was selected elsewhere is zoomed to. */
const LEAST_SEEN = 1500

/** Brings the selected room into view, unless it was clicked where it is. */
function useReveal(scene: Scene, camera: Camera, clicked: Room | undefined): void {
  const { selected } = scene
  useLayoutEffect(() => {
    if (!selected || selected === clicked || scene.building.root.width === 0) return
    const floor = floorOf(selected, scene)
    if (!floor || floor.width * floor.height < LEAST_SEEN)
      camera.frame(selected, selected.level === 'section' ? 0.7 : 0.16)
  }, [selected])
}

export function Plan({ survey, colouring }: { survey: Survey; colouring: Colouring }) {
  const [canvas, size] = useViewport<HTMLCanvasElement>()
  const pages = useMemo(() => new Map<number, PageInfo[]>(), [survey])
  const pageChanges = useSignal(0)
  const building = useMemo(() => new Building(survey, size, pages), [survey, size.width, size.height])
  const camera = useCamera(size)
  const chosen = selection.value

  const scene: Scene = {
    building,
    colouring,
    framing: camera.framing.value,
    damage: useDamage(survey.file),
    skipped: useSkips(survey),
    selected: useMemo(() => roomOf(building, chosen), [building, chosen, pageChanges.value]),
    spotlitLeaf: chosen.rowGroup === undefined ? chosen.leaf : undefined,
  }
  useDrawing(canvas, size, (pen) => drawPlan(pen, scene), [pageChanges.value, ...(Object.values(scene) as unknown[])])
  usePagesInView(scene, pages, pageChanges)
  const clicked = useRef<Room | undefined>(undefined)
  useReveal(scene, camera, clicked.current)

  // A first click selects a chunk, and a second one of its pages.
  const target = (point: Point) =>
    roomsAt(scene, point).findLast((room) => room.level !== 'page' || room.main.index === scene.selected?.main.index)
  const pointer = useSignal<Point>()
  const gestures = useGestures(camera, {
    hover: (point) => (pointer.value = point),
    click(point) {
      const room = (clicked.current = target(point))
      if (room?.level === 'wing') camera.frame(room, 0.9)
      else if (room) select(selectionOfRoom(room, survey))
    },
  })
  const zoomInto = (event: MouseEvent) => {
    const room = roomsAt(scene, pointOf(event)).find(
      (r) => Math.max(r.width / size.width, r.height / size.height) * scene.framing.scale < 0.7,
    )
    if (room) camera.frame(room, 0.9)
  }

  return (
    <>
      <div class="canvas-frame plan">
        <canvas
          ref={canvas}
          role="img"
          aria-label="Floor plan of the file, in which area is bytes. The inspector lists the same parts."
          tabIndex={0}
          {...gestures}
          onDblClick={zoomInto}
        />
        <Hover scene={scene} pointer={pointer} />
      </div>
      <div class="plan-foot">
        {colouring === 'Column' ? (
          <span class="muted clip">
            Area is bytes, in reading order; the smallest parts are enlarged. Scroll to zoom, drag to pan.
          </span>
        ) : (
          <Legend of={KEYS[colouring]} />
        )}
        <span class="muted figure push">{scene.framing.scale.toFixed(scene.framing.scale < 10 ? 1 : 0)}×</span>
        <Button icon="minus" label="Zoom out" shortcut="-" onClick={() => camera.zoom(1 / ZOOM_STEP)} />
        <Button icon="plus" label="Zoom in" shortcut="+" onClick={() => camera.zoom(ZOOM_STEP)} />
        <Button icon="fit" label="Show the whole file" shortcut="0" onClick={() => camera.frame(building.root, 1)} />
      </div>
    </>
  )
}

function Hover({ scene, pointer }: { scene: Scene; pointer: Signal<Point | undefined> }) {
  const { survey, root } = scene.building
  const path = pointer.value ? roomsAt(scene, pointer.value) : []
  const room = path.at(-1)
  const floor = room && floorOf(room, scene)
  if (!pointer.value || !room || !floor) return null

  const { page, main, level } = room
  const bytes = room.end - room.start
  const names = path.filter((outer) => outer === room || outer.level !== 'wing').map((outer) => nameOf(outer, survey))
  const isChunk = level === 'region' && main.kind === 'chunk'
  return (
    <Tip at={pointer.value} within={root} around={floor} title={[...new Set(names)].join(' › ')}>
      {formatBytes(bytes)}, {formatShare(bytes, survey.overview.size)} of the file
      {isChunk && <div>{`${main.encoding}, compressed ${formatRatio(main.uncompressedSize ?? 0, bytes)}`}</div>}
      {page && <div>{`${page.encoding ?? page.type}, rows ${formatRows(page.rows)}`}</div>}
      {main.kind !== 'chunk' && <div>{KINDS[main.kind].purpose}</div>}
    </Tip>
  )
}
