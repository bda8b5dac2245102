import { Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import { PIECES_AT_ONCE } from '../table/pieces.ts'
import type { Range } from '../types/findings.ts'
import type { Plan, PlannedSide } from './plan.ts'

interface Group {
  rows: Range
  fingerprint: string
}

export type BySide<T> = Record<PlannedSide['name'], T>

const withFingerprints = (groups: Range[], fingerprints: string[]): Group[] =>
  groups.map((rows, i) => ({ rows, fingerprint: fingerprints[i] })).filter(({ fingerprint }) => fingerprint)

async function fromFooters({ schema, signal }: Plan, { session, columns }: PlannedSide): Promise<Group[]> {
  const { value: groups } = await session.front('rowGroups', {}, { signal })
  const { value } = await session.front('fingerprintGroups', { columns, groups }, { blobs: [schema], signal })
  return withFingerprints(groups, value)
}

async function fromPages(plan: Plan, { session, columns }: PlannedSide, candidates: Group[], onRead: () => void) {
  const read = async ({ rows }: Group, signal: AbortSignal) => {
    const args = { columns, groups: [rows], readsPages: true }
    const { value } = await session.pooled(Urgency.scan, 'fingerprintGroups', args, { blobs: [plan.schema], signal })
    return withFingerprints([rows], value)
  }
  const groups: Group[] = []
  for await (const found of inOrder(candidates, PIECES_AT_ONCE, plan.signal, read)) {
    groups.push(...found)
    onRead()
  }
  return groups
}

function withFingerprintOf(groups: Group[], others: Group[]): Group[] {
  const known = new Set(others.map(({ fingerprint }) => fingerprint))
  return groups.filter(({ fingerprint }) => known.has(fingerprint))
}

/** The groups that have a counterpart among `others`, each of which serves once. */
function paired(groups: Group[], others: Group[]): Range[] {
  const left = new Map<string, number>()
  for (const { fingerprint } of others) left.set(fingerprint, (left.get(fingerprint) ?? 0) + 1)
  return groups.flatMap(({ rows, fingerprint }) => {
    const count = left.get(fingerprint) ?? 0
    left.set(fingerprint, count - 1)
    return count > 0 ? [rows] : []
  })
}

/** The row groups whose bytes the other table has too. Only those that look alike in the footers are read. */
export async function findIdenticalGroups(plan: Plan, report: (share: number) => void): Promise<BySide<Range[]>> {
  const listed = await Promise.all([fromFooters(plan, plan.before), fromFooters(plan, plan.after)])
  const alike = [withFingerprintOf(listed[0], listed[1]), withFingerprintOf(listed[1], listed[0])]
  let done = 0
  const onRead = () => report(++done / (alike[0].length + alike[1].length))
  const before = await fromPages(plan, plan.before, alike[0], onRead)
  const after = await fromPages(plan, plan.after, alike[1], onRead)
  return { before: paired(before, after), after: paired(after, before) }
}
