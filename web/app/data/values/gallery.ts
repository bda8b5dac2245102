import { signal } from '@preact/signals'
import type { Depiction, Table } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { clamp, sum } from '../../ui/numbers.ts'
import type { DrawnColumn } from '../grid/drawn.ts'
import { drawInCell } from './inCell.tsx'
import { thumbnailOf } from './thumbnails.ts'

/** What a cell has room for. */
const IN_A_CELL = { limit: 7, preview: 200, bytesOf: 'image/' }
/** Cells that are kept beyond those in view. */
const SPARE_CELLS = 150
const BATCH_BYTES = 8e6
const BATCH_ROWS = { first: 4, most: 48 }

interface Kept {
  depiction: Depiction | null
  thumbnails: (string | undefined)[]
  drawn?: ComponentChildren
}

const keyOf = (column: number, row: number) => `${column}:${row}`

const release = ({ thumbnails }: Kept) => thumbnails.forEach((address) => address && URL.revokeObjectURL(address))

/**
 * Depicts the cells that are in view, a batch at a time, and keeps only the last few screens of them. A picture is kept
 * as a thumbnail, without its bytes, so memory does not grow with the scrolling.
 */
export class Gallery {
  readonly #table: Table
  readonly #rowHeight: number
  /** The one that was last in view is last. */
  readonly #kept = new Map<string, Kept>()
  readonly #batchRows = new Map<number, number>()
  readonly #changes = signal(0)
  readonly #lifetime = new AbortController()
  #inView: { columns: DrawnColumn[]; rows: number[] } = { columns: [], rows: [] }
  #isLoading = false

  constructor(table: Table, rowHeight: number) {
    this.#table = table
    this.#rowHeight = rowHeight
  }

  /** Null for a cell that its text shows as well, and nothing for one that has not come. A caller is told of changes. */
  draw(column: number, row: number, text: string): ComponentChildren {
    const kept = this.#changes.value > 0 ? this.#kept.get(keyOf(column, row)) : undefined
    return kept?.depiction && (kept.drawn ??= drawInCell(kept.depiction, kept.thumbnails, text))
  }

  show(columns: DrawnColumn[], rows: number[]): void {
    this.#inView = { columns, rows }
    for (const key of columns.flatMap(({ position }) => rows.map((row) => keyOf(position, row)))) {
      const kept = this.#kept.get(key)
      if (kept && this.#kept.delete(key)) this.#kept.set(key, kept)
    }
    if (!this.#isLoading) void this.#loadAll()
  }

  close(): void {
    this.#lifetime.abort()
    this.#keepAtMost(0)
  }

  #keepAtMost(count: number): void {
    for (const [key, kept] of this.#kept) {
      if (this.#kept.size <= count) return
      this.#kept.delete(key)
      release(kept)
    }
  }

  #missingIn({ position }: DrawnColumn): number[] {
    const missing = this.#inView.rows.filter((row) => !this.#kept.has(keyOf(position, row)))
    return missing.slice(0, this.#batchRows.get(position) ?? BATCH_ROWS.first)
  }

  /** Each round takes what is in view by then, so rows that were scrolled past are never decoded. */
  async #loadAll(): Promise<void> {
    this.#isLoading = true
    while (!this.#lifetime.signal.aborted) {
      const lacking = this.#inView.columns.filter((column) => this.#missingIn(column).length > 0)
      if (lacking.length === 0) break
      await Promise.all(lacking.map((column) => this.#load(column, this.#missingIn(column))))
      const { columns, rows } = this.#inView
      this.#keepAtMost(2 * columns.length * rows.length + SPARE_CELLS)
      this.#changes.value++
    }
    this.#isLoading = false
    if (this.#lifetime.signal.aborted) this.#keepAtMost(0)
  }

  async #load({ position, ref }: DrawnColumn, rows: number[]): Promise<void> {
    // Cells that cannot be depicted stay text, and their details say why.
    const depictions = await this.#table
      .depict(rows, ref, { ...IN_A_CELL, signal: this.#lifetime.signal })
      .catch(() => [])
    const bytes = sum(depictions.flatMap((depiction) => depiction?.attachments.map(({ size }) => size) ?? []))
    this.#batchRows.set(position, clamp(Math.floor((rows.length * BATCH_BYTES) / bytes), 1, BATCH_ROWS.most))
    const keep = async (row: number, depiction: Depiction | null = null) => {
      const attachments = depiction?.attachments ?? []
      const thumbnails = await Promise.all(attachments.map((picture) => thumbnailOf(picture, this.#rowHeight)))
      for (const attachment of attachments) delete attachment.bytes
      this.#kept.set(keyOf(position, row), { depiction, thumbnails })
    }
    await Promise.all(rows.map((row, i) => keep(row, depictions[i])))
  }
}
