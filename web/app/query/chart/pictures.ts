/** A PNG has this many pixels for each of the page's, so that it stays sharp on a slide. */
const SHARPNESS = 2

export const asSvg = (chart: SVGSVGElement) =>
  new Blob([new XMLSerializer().serializeToString(chart)], { type: 'image/svg+xml' })

export async function asPng(chart: SVGSVGElement): Promise<Blob> {
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(asSvg(chart)) })
  try {
    await picture.decode()
    const canvas = new OffscreenCanvas(picture.width * SHARPNESS, picture.height * SHARPNESS)
    canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height)
    return await canvas.convertToBlob()
  } finally {
    URL.revokeObjectURL(picture.src)
  }
}
