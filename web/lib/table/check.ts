import type { ArgsOf } from '../engine/operation.ts'
import { Urgency } from '../engine/pool.ts'
import { inOrder } from '../engine/tasks.ts'
import type { Finding, Report } from '../types/findings.ts'
import type { CallOptions } from '../types/query.ts'
import { UNITS_AT_ONCE } from './matches.ts'
import type { Session } from './session.ts'

/** `findings` are those of opening, which the report includes. */
export async function check(
  session: Session,
  findings: Finding[],
  urgency: Urgency,
  options: CallOptions = {},
): Promise<Report> {
  const signal = session.signal(options)
  const { value: units } = await session.front('planCheck', {}, { signal })
  const results = []
  const run = (unit: ArgsOf<'check'>, signal: AbortSignal) => session.pooled(urgency, 'check', unit, { signal })
  for await (const { blobs } of inOrder(units, UNITS_AT_ONCE, signal, run)) {
    results.push(blobs[0])
    options.onProgress?.({ done: results.length, total: units.length })
  }
  const { value: ofLog } = await session.front('checkLog', {}, { signal })
  const { value } = await session.front('report', { findings: [...findings, ...ofLog] }, { blobs: results, signal })
  const { distrusted, ...report } = value
  session.distrusted = distrusted
  return report as Report
}
