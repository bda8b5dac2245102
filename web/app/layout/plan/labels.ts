import { type Box, colour, fill, fitted, font, type Pen } from '../../ui/canvas.ts'
import { LINTEL_HEIGHT } from './projection.ts'

const LINE = 13

/** Breaks a name after its underscores, dots and spaces into at most `most` lines. The last takes what is left. */
function wrapped(pen: Pen, name: string, width: number, most: number): string[] {
  const lines: string[] = []
  for (const word of name.split(/(?<=[_. ])/)) {
    const line = lines.at(-1)
    const isJoining = line !== undefined && (lines.length === most || pen.measureText(line + word).width <= width)
    lines.push(isJoining ? `${lines.pop()}${word}` : word)
  }
  return lines.map((line) => fitted(pen, line, width))
}

/** A room's name and size in its middle, turned upright in a corridor. A `plate` colour hides the floor beneath. */
export function labelRoom(pen: Pen, box: Box, name: string, size: string, plate?: string): void {
  const isTurned = box.width < 64 && box.height > 1.2 * box.width && box.width < pen.measureText(name).width + 6
  const [along, across] = isTurned ? [box.height, box.width] : [box.width, box.height]
  const room = Math.floor((across - 2) / LINE)
  if (along < 38 || room === 0) return
  const names = wrapped(pen, name, along - 6, Math.min(room, 3))
  const lines = size && names.length < room && along > size.length * 6 + 6 ? [...names, size] : names
  const height = lines.length * LINE

  pen.save()
  pen.translate(Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2))
  if (isTurned) pen.rotate(-Math.PI / 2)
  if (plate) {
    const width = Math.min(along, Math.max(...lines.map((line) => pen.measureText(line).width)) + 8)
    fill(pen, { x: -width / 2, y: -height / 2 - 1, width, height: height + 2 }, plate)
  }
  pen.textAlign = 'center'
  pen.fillStyle = colour('ink')
  lines.forEach((line, i) => {
    pen.globalAlpha = i < names.length ? 1 : 0.72
    pen.fillText(line, 0, Math.round(10 + i * LINE - height / 2))
  })
  pen.restore()
}

/** In a page's bottom left corner, unless the label of its `chunk` is there. */
export function labelPage(pen: Pen, box: Box, text: string, chunk: Box): void {
  const right = box.x + 5 - (chunk.x + chunk.width / 2)
  const down = box.y + box.height - 10 - (chunk.y + chunk.height / 2)
  if (box.width < 56 || box.height < 40 || (right > -160 && right < 70 && Math.abs(down) < 2 * LINE)) return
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
