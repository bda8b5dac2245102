import { type Box, colour, fill, fitted, font, type Pen } from '../../ui/canvas.ts'

const LINE = 14
export const TAG_HEIGHT = 17

/** A room's name and size in its middle, turned upright if the room is a corridor. */
export function labelRoom(pen: Pen, box: Box, name: string, size: string): void {
  const isTurned = box.width < Math.min(64, name.length * 6.3 + 8) && box.height > 1.5 * box.width
  const [along, across] = isTurned ? [box.height, box.width] : [box.width, box.height]
  if (along < 38 || across < LINE) return
  const hasSize = across > 2.4 * LINE && along > size.length * 6 + 6
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)]

  pen.save()
  pen.translate(x, y)
  if (isTurned) pen.rotate(-Math.PI / 2)
  pen.textAlign = 'center'
  pen.fillStyle = colour('ink')
  pen.fillText(fitted(name, along - 6), 0, hasSize ? -3 : 4, along - 4)
  pen.globalAlpha = 0.7
  if (hasSize) pen.fillText(size, 0, LINE - 3)
  pen.restore()
}

export function labelPage(pen: Pen, box: Box, text: string): void {
  if (box.width < 70 || box.height < 40) return
  pen.globalAlpha = 0.65
  pen.fillStyle = colour('ink')
  pen.fillText(fitted(text, box.width - 8), box.x + 5, box.y + box.height - 6)
  pen.globalAlpha = 1
}

/** A plate on the wall at the top left corner. */
export function tag(pen: Pen, box: Box, text: string): void {
  pen.save()
  pen.font = font(11, 600)
  const shown = fitted(text, box.width - 12)
  fill(pen, { ...box, width: Math.min(box.width, pen.measureText(shown).width + 12), height: TAG_HEIGHT }, 'wall')
  pen.fillStyle = colour('on-wall')
  pen.fillText(shown, box.x + 5, box.y + 11)
  pen.restore()
}
