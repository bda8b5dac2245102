import type { ArgsOf } from './engine/operation.ts'
import { onFront, startWorkers, Urgency } from './engine/pool.ts'
import { FloorplanError } from './error.ts'
import type { Input, Resolved, Spool } from './sources/input.ts'
import { isNode } from './sources/platform.ts'
import { resolveSource } from './sources/resolve.ts'
import { createSpool } from './sources/spool.ts'
import { check } from './table/check.ts'
import { badQuery } from './table/columns.ts'
import { Session } from './table/session.ts'
import { createTable, type Opened } from './table/table.ts'
import { describeInput, unwrap, type Unwrapped } from './table/unwrap.ts'
import type { Report } from './types/findings.ts'
import type { Source } from './types/sources.ts'
import type { OpenOptions, Table } from './types/table.ts'
import { WarmUp } from './warm-up.ts'

type Cleanup = () => Promise<void>

function describeKeys({ keys = {} }: OpenOptions): ArgsOf<'open'>['keys'] {
  const columns = Object.entries(keys.columns ?? {}).map(([column, key]) => ({ column, key }))
  const footer = keys.footer && [keys.footer, ...(keys.otherFooters ?? [])].join()
  return { footer, aadPrefix: keys.aadPrefix, columns }
}

async function resolveDonor({ donor, signal }: OpenOptions, cleanups: Cleanup[]): Promise<Input[]> {
  if (!donor) return []
  const resolved = await resolveSource(donor, { signal })
  cleanups.push(resolved.release)
  if (resolved.isFolder) throw badQuery('The donor must be one file, not a folder.')
  return resolved.inputs
}

const asItIs = (input: Input): Unwrapped => ({ input, unwrapped: [], wrappingFailed: false })

function describeLake({ name, entry, find }: Resolved, { version, asOf }: OpenOptions) {
  if (asOf instanceof Date && Number.isNaN(asOf.getTime())) throw badQuery('Expected a valid Date for asOf.')
  return {
    name,
    entry,
    isUnlisted: find !== undefined,
    absent: [] as string[],
    version: typeof version === 'number' || typeof version === 'bigint' ? String(version) : version,
    asOf: asOf instanceof Date ? asOf.toISOString() : asOf,
  }
}

/** The core answers with a table, or with the inputs to unwrap or to find before asking it again. */
async function openInputs(
  resolved: Resolved,
  donor: Input[],
  request: Omit<ArgsOf<'open'>, 'inputs'>,
  options: OpenOptions,
  cleanups: Cleanup[],
) {
  const inputs = [...resolved.inputs, ...donor].map(asItIs)
  const lake = describeLake(resolved, options)
  for (;;) {
    const session = new Session(
      inputs.map(({ input }) => input),
      { ...request, lake, inputs: inputs.map(describeInput) },
    )
    const { value } = await session.open(options)
    if (value.table) return { session, description: value.table }
    session.close()
    for (const { input, wrapping } of value.unwrap) {
      const spool = await createSpool()
      cleanups.push(() => spool.remove())
      inputs[input] = await onFront(options.signal, (client) => unwrap(client, inputs[input], wrapping, spool, options))
    }
    for (const [i, found] of ((await resolved.find?.(value.wanted)) ?? []).entries()) {
      if (found) inputs.splice(inputs.length - donor.length, 0, asItIs(found))
      else lake.absent.push(value.wanted[i].path)
    }
  }
}

async function openSession(
  resolve: () => Promise<Resolved>,
  options: OpenOptions,
  ignoresLog = false,
): Promise<Opened> {
  // Node starts a worker only when there is work for it, since many scripts read one window and end.
  if (!isNode) startWorkers()
  const cleanups: Cleanup[] = []
  const release = () => cleanups.splice(0).forEach((cleanup) => void cleanup().catch(() => {}))
  try {
    const resolved = await resolve()
    cleanups.push(resolved.release)
    const donor = await resolveDonor(options, cleanups)
    const { salvage, guesses, columnCount, reading } = options
    const request = {
      hasDonor: donor.length > 0,
      isFolder: resolved.isFolder,
      salvage,
      guesses: guesses ?? [],
      columnCount,
      reading,
      ignoresLog,
      keys: describeKeys(options),
    }
    const opened = await openInputs(resolved, donor, request, options, cleanups)
    return { ...opened, name: resolved.address ?? resolved.name, release }
  } catch (error) {
    release()
    throw error
  }
}

async function openSpool(spool: Spool, options: OpenOptions): Promise<Table> {
  const name = 'result.parquet'
  const resolve = async () => ({
    name,
    inputs: [await spool.finish(name)],
    isFolder: false,
    release: () => spool.remove(),
  })
  return createTable(await openSession(resolve, options), openSpool)
}

const warming = new WarmUp(async (sample, signal) =>
  createTable(await openSession(() => resolveSource(sample, { signal }), { signal }), openSpool),
)

/**
 * Starts the workers and compiles the core, so that the first file waits for neither. A browser also optimises the core
 * meanwhile. In Node, `onThisThread` has the calling thread open tables and read windows itself, and starts workers only
 * for scans. That suits a short script.
 */
export function warmUp({ onThisThread = false } = {}): void {
  startWorkers({ onThisThread })
  if (!isNode) warming.start()
}

/** Warming up waits for as long as a source of the user's is in use. */
async function resolveOwn(source: Source, options: OpenOptions): Promise<Resolved> {
  if (isNode) return resolveSource(source, options)
  const resume = warming.pause()
  try {
    const resolved = await resolveSource(source, options)
    return { ...resolved, release: () => resolved.release().finally(resume) }
  } catch (error) {
    resume()
    throw error
  }
}

/** Opens a file, or many as one table. Only its ends are read until rows are asked for. */
export async function open(source: Source, options: OpenOptions = {}): Promise<Table> {
  return createTable(await openSession(() => resolveOwn(source, options), options), openSpool)
}

async function checkSource(source: Source, options: OpenOptions, ignoresLog = false): Promise<Report> {
  let opened: Opened | undefined
  try {
    opened = await openSession(() => resolveOwn(source, options), { ...options, salvage: true }, ignoresLog)
    return await check(opened.session, opened.description.findings, Urgency.scan, options)
  } catch (error) {
    if (!(error instanceof FloorplanError) || !error.finding || error.code === 'io') throw error
    const request = { operation: 'reportFailure', handle: 0, args: error.finding } as const
    const { value } = await onFront(undefined, (client) => client.call(request))
    const { distrusted, ...report } = value
    return report as Report
  } finally {
    opened?.session.close()
    opened?.release()
  }
}

/** Checks every page. It rejects only if the source cannot be read at all, never over what it holds. */
export async function diagnose(source: Source, options: Omit<OpenOptions, 'salvage'> = {}): Promise<Report> {
  const report = await checkSource(source, options)
  if (report.verdict !== 'unreadable' || report.findings[0].cause !== 'table-format') return report
  // The files of a Hudi or Paimon table are not its rows, but their pages can still be checked.
  const { findings, checksums, pagesChecked, anatomy } = await checkSource(source, options, true)
  const ofFiles = findings.filter(({ cause, file }) => file !== undefined && cause !== 'schema-drift')
  return { ...report, findings: [...report.findings, ...ofFiles], checksums, pagesChecked, anatomy }
}
