import type { CallOptions } from './query.ts'

export interface DepictOptions extends CallOptions {
  /** Cuts each text to about this many bytes. */
  preview?: number
  /** The most attachments, turns or labels to list for a cell. 100 by default. */
  limit?: number
  /** The attachments whose media types start with this come with their bytes: `image/`, or empty text for all. */
  bytesOf?: string
}

/** A binary value that is a file, or too long to read as hex. Its kind is judged by its first bytes. */
export interface Attachment {
  /** Where it is in the cell: `pages[2].bytes`. Empty for the cell itself. */
  path: string
  size: number
  /** `PNG`, `FLAC`. Absent where the kind is not known. */
  format?: string
  extension: string
  mediaType: string
  /** Of a picture, by its header, and before any turn that EXIF asks for. */
  pixels?: { width: number; height: number }
  bytes?: Uint8Array<ArrayBuffer>
}

export interface Turn {
  role: string
  content: string
  /** Its other fields that are not null, a line each: `name: value`. */
  more?: string
}

/** A point, a line or a polygon's ring. */
export interface Stroke {
  isRing: boolean
  /** x and y in turn, within a square from 0 to 1000, with y downwards. */
  points: number[]
}

/** One cell as what its column `depicts`. */
export interface Depiction {
  /** Of the attachments, turns, numbers, strokes or labels, of which only the first may be listed. */
  count: number
  /** From any depth of the cell. */
  attachments: Attachment[]
  /** The first of the values beside the attachments. */
  caption?: string
  turns?: Turn[]
  /** An embedding's numbers. Of a long one, the one furthest from zero in each of 96 stretches. */
  samples?: number[]
  strokes?: Stroke[]
  /** Of a list of ClassLabels: each as its number and its name. */
  labels?: string[]
}
