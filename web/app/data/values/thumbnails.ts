import type { Attachment } from 'parquet-floorplan'

/** A small file can claim a size that would take gigabytes to decode. */
const MOST_PIXELS = 100e6
/** Times its height. */
const WIDEST = 3

export const isPicture = ({ mediaType }: Attachment) => mediaType.startsWith('image/')

export const isDrawable = ({ pixels }: Attachment) => !!pixels && pixels.width * pixels.height <= MOST_PIXELS

/**
 * Decodes a picture off the main thread, and gives the address of a copy that is about `shownHeight` high. The grid
 * shows that as an image, since a canvas in each cell would halve its frame rate. Nothing if it does not decode.
 */
export async function thumbnailOf(attachment: Attachment, shownHeight: number): Promise<string | undefined> {
  const { bytes, mediaType, pixels } = attachment
  if (!bytes || !pixels || !isDrawable(attachment)) return undefined
  const scale = Math.min(1, shownHeight * devicePixelRatio * Math.min(1 / pixels.height, WIDEST / pixels.width))
  const options = { resizeHeight: Math.ceil(pixels.height * scale), resizeQuality: 'medium' } as const
  try {
    const bitmap = await createImageBitmap(new Blob([bytes], { type: mediaType }), options)
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height)
    canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap)
    // Chromium writes a PNG only while the page is idle, and WebP on another thread.
    return URL.createObjectURL(await canvas.convertToBlob({ type: 'image/webp', quality: 0.9 }))
  } catch {
    return undefined
  }
}
