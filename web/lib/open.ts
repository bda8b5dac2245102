import type { ArgsOf } from './engine/operation.ts'
import { onFront, Urgency, warmUp } from './engine/pool.ts'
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

type Cleanup = () => Promise<void>

function describeKeys({ keys = {} }: OpenOptions): ArgsOf<'open'>['keys'] {
  const columns = Object.entries(keys.columns ?? {}).map(([column, key]) => ({ column, key }))
  return { footer: keys.footer, aadPrefix: keys.aadPrefix, columns }
}

async function resolveDonor({ donor, signal }: OpenOptions, cleanups: Cleanup[]): Promise<Input[]> {
  if (!donor) return []
  const resolved = await resolveSource(donor, { signal })
  cleanups.push(resolved.release)
  if (resolved.isFolder) throw badQuery('The donor must be one file, not a folder.')
  return resolved.inputs
}

/** The core answers with a table, or with the inputs to unwrap before asking it again. */
async function openUnwrapping(
  inputs: Unwrapped[],
  request: Omit<ArgsOf<'open'>, 'inputs'>,
  options: OpenOptions,
  cleanups: Cleanup[],
) {
  for (;;) {
    const session = new Session(
      inputs.map(({ input }) => input),
      { ...request, inputs: inputs.map(describeInput) },
    )
    const { value } = await session.open(options)
    if (value.table) return { session, description: value.table }
    session.close()
    for (const { input, wrapping } of value.unwrap) {
      const spool = await createSpool()
      cleanups.push(() => spool.remove())
      inputs[input] = await onFront(options.signal, (client) => unwrap(client, inputs[input], wrapping, spool, options))
    }
  }
}

async function resolveNamed(source: Source, options: OpenOptions): Promise<Resolved> {
  const resolved = await resolveSource(source, options)
  return { ...resolved, name: resolved.address ?? resolved.name }
}

async function openSession(resolve: () => Promise<Resolved>, options: OpenOptions): Promise<Opened> {
  // Node starts a worker only when there is work for it, since many scripts read one window and end.
  if (!isNode) warmUp()
  const cleanups: Cleanup[] = []
  const release = () => cleanups.splice(0).forEach((cleanup) => void cleanup().catch(() => {}))
  try {
    const resolved = await resolve()
    cleanups.push(resolved.release)
    const donor = await resolveDonor(options, cleanups)
    const inputs = [...resolved.inputs, ...donor].map((input) => ({ input, unwrapped: [], wrappingFailed: false }))
    const { salvage, guesses, columnCount, reading } = options
    const request = {
      hasDonor: donor.length > 0,
      isFolder: resolved.isFolder,
      salvage,
      guesses: guesses ?? [],
      columnCount,
      reading,
      keys: describeKeys(options),
    }
    return { ...(await openUnwrapping(inputs, request, options, cleanups)), name: resolved.name, release }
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

/** Opens a file, or many as one table. Only its ends are read until rows are asked for. */
export async function open(source: Source, options: OpenOptions = {}): Promise<Table> {
  return createTable(await openSession(() => resolveNamed(source, options), options), openSpool)
}

/** Checks every page. It rejects only if the source cannot be read at all, never over what it holds. */
export async function diagnose(source: Source, options: Omit<OpenOptions, 'salvage'> = {}): Promise<Report> {
  let opened: Opened | undefined
  try {
    opened = await openSession(() => resolveNamed(source, options), { ...options, salvage: true })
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
