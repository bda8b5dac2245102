import { changedError } from '../failure.ts'
import { contentLength, contentRange, isWholeFile, versionOf } from './headers.ts'
import { discard, type Resource, shown } from './host.ts'
import { chunksOf, get, Setback } from './request.ts'

/** A range that reaches past any file's end. Older Azure ignores a range that has no end. */
const BEYOND_ANY_END = 2 ** 47

/**
 * Finds a file's size where the host does not tell it, or the browser hides that. A host may send fewer bytes than
 * were asked for, so a short answer is not the end until a probe has shown that no byte follows. `known` bytes are
 * there for certain. Gives the whole file instead where a host sends that.
 */
export async function measure(
  file: Resource,
  known: number,
  version: string | null,
  signal?: AbortSignal,
): Promise<number | Response> {
  const all = await get(file, `0-${BEYOND_ANY_END}`, signal)
  if (isWholeFile(all)) return all
  discard(all)
  if (versionOf(all) !== version) throw changedError(shown(file))

  /** How many of the two bytes from `start` the file has. */
  async function probe(start: number): Promise<number> {
    const response = await get(file, `${start}-${start + 1}`, signal)
    if (isWholeFile(response)) throw new Setback('the host answers some ranges with the whole file')
    if (response.status !== 416 && (contentRange(response).start ?? start) !== start)
      throw new Setback('the host sent other bytes than were asked for')
    let count = 0
    for await (const chunk of chunksOf(response)) count += chunk.length
    return response.status === 416 ? 0 : count
  }

  // The size is at least `low`, and less than `high`. Each probe asks whether it is just `guess`.
  let low = Math.max(known, contentLength(all) ?? 0, 1)
  let high = Infinity
  for (let guess = low; low < high; guess = high === Infinity ? low * 8 : Math.floor((low + high) / 2)) {
    const count = await probe(guess - 1)
    if (count === 1) return guess
    if (count === 0) high = guess
    else low = guess + 1
    if (low > BEYOND_ANY_END) break
  }
  throw new Setback('its answers to ranges do not show where the file ends')
}
