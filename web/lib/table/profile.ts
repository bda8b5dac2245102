import type { Bytes } from '../engine/messages.ts'
import { Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import type { ColumnRef, Profile, ProfileOptions } from '../types/query.ts'
import { type Unit, UNITS_AT_ONCE } from './matches.ts'
import type { Views } from './views.ts'

/** The partial profiles are merged whenever they come to this, so that memory does not grow with the table. */
const MERGE_AT_BYTES = 16 * 1024 * 1024

export async function profile(views: Views, ref: ColumnRef, match: ProfileOptions = {}): Promise<Profile> {
  const { session } = views
  const signal = session.signal(match)
  const subject = { column: views.columns.field(ref), lengths: match.lengths }
  const { units } = await views.units(match, [subject.column.column], signal, match.onProgress)

  /** Scans every unit and merges the results. `shared` goes with each call of both. */
  async function pass(scanning: 'profile' | 'recount', merging: 'mergeProfiles' | 'mergeRecounts', shared: Bytes[]) {
    const scan = ({ rows, bitmap }: Unit, signal: AbortSignal) =>
      session.pooled(Urgency.scan, scanning, { ...subject, rows }, { blobs: [bitmap, ...shared], signal })
    const merge = (blobs: Bytes[], isLast: boolean) =>
      session.pooled(Urgency.scan, merging, { ...subject, isLast }, { blobs: [...shared, ...blobs], signal })
    let partials: Bytes[] = []
    let done = 0
    for await (const { blobs } of inOrder(units, UNITS_AT_ONCE, signal, scan)) {
      partials.push(blobs[0])
      if (partials.reduce((sum, { length }) => sum + length, 0) > MERGE_AT_BYTES)
        partials = (await merge(partials, false)).blobs
      match.onProgress?.({ done: ++done, total: units.length })
    }
    return merge(partials, true)
  }

  const first = await pass('profile', 'mergeProfiles', [])
  // Among very many distinct values, the core has the commonest counted again.
  return first.value ?? (await pass('recount', 'mergeRecounts', first.blobs)).value!
}
