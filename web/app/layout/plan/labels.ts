import { type Box, colour, fill, fitted, font, type Pen } from '../../ui/canvas.ts'
import { LINTEL_HEIGHT } from './projection.ts'

const LINE = 14

/** A room's name and size in its middle, turned upright if the room is a corridor. A `plate` colour hides the floor beneath. */
export function labelRoom(pen: Pen, box: Box, name: string, size: string, plate?: string): void {
  const isTurned = box.height > 1.6 * box.width && box.width < pen.measureText(name).width + 8
  const [along, across] = isTurned ? [box.height, box.width] : [box.width, box.height]
  if (along < 38 || across < LINE) return
  const hasSize = size !== '' && across > 2.3 * LINE && along > size.length * 6 + 6

  pen.save()
  pen.translate(Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2))
  if (isTurned) pen.rotate(-Math.PI / 2)
  const shown = fitted(pen, name, along - 6)
  if (plate) {
    const width = Math.min(along, Math.max(pen.measureText(shown).width, hasSize ? 44 : 0) + 8)
    const height = Math.min(across, (hasSize ? 2 : 1) * LINE + 4)
    fill(pen, { x: -width / 2, y: -height / 2, width, height }, plate)
  }
  pen.textAlign = 'center'
  pen.fillStyle = colour('ink')
  pen.fillText(shown, 0, hasSize ? -3 : 4)
  pen.globalAlpha = 0.72
  if (hasSize) pen.fillText(size, 0, LINE - 3)
  pen.restore()
}

export function labelPage(pen: Pen, box: Box, text: string): void {
  if (box.width < 56 || box.height < 40) return
  pen.globalAlpha = 0.65
  pen.fillStyle = colour('ink')
  pen.fillText(fitted(pen, text, box.width - 8), box.x + 5, box.y + box.height - 6)
  pen.globalAlpha = 1
}

/** Writes on the wall above a section, which stays at the top of the view while any of the section is in it. */
export function labelSection(pen: Pen, box: Box, name: string, note: string): void {
  fill(pen, { ...box, height: LINTEL_HEIGHT }, 'wall')
  pen.save()
  pen.fillStyle = colour('on-wall')
  pen.font = font(11, 600)
  const room = box.width - pen.measureText(name).width - 20
  pen.fillText(fitted(pen, name, box.width - 6), box.x + 3, box.y + 12.5)
  pen.font = font(11)
  pen.textAlign = 'right'
  pen.globalAlpha = 0.8
  if (room > 44) pen.fillText(fitted(pen, note, room), box.x + box.width - 8, box.y + 12.5)
  pen.restore()
}
