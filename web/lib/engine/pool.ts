import { isNode } from '../sources/platform.ts'
import { Client } from './client.ts'
import { unlessAborted } from './tasks.ts'
import { startHere, startThread } from './thread.ts'

/** Rows that someone waits to see go before scans, and scans before the full check. */
export const Urgency = { rows: 0, scan: 1, background: 2 } as const
export type Urgency = (typeof Urgency)[keyof typeof Urgency]

const cores = isNode ? process.getBuiltinModule('node:os').availableParallelism() : navigator.hardwareConcurrency

/** Each worker has memory of its own, so there are few however many cores there are. */
export const POOL_SIZE = Math.min(cores, 4)

/** A second task keeps a worker busy while its first waits for bytes. */
const TASKS_AT_ONCE = [2, 2, 1]

class Seat {
  readonly running = [0, 0, 0]
  start = startThread
  #client: Client | undefined

  get client(): Client {
    if (!this.#client || this.#client.isRetired) this.#client = new Client(this.start)
    return this.#client
  }

  /** Less urgent tasks give way every few milliseconds, so they do not count. */
  load(urgency: Urgency): number {
    return this.running.slice(0, urgency + 1).reduce((sum, count) => sum + count)
  }
}

const front = new Seat()
const seats = Array.from({ length: POOL_SIZE }, () => new Seat())
const queues = [0, 1, 2].map(() => new Set<(seat: Seat) => void>())

/** Runs a task on the worker that stays free for opening, planning and the rows on screen. */
export function onFront<T>(signal: AbortSignal | undefined, task: (client: Client) => Promise<T>): Promise<T> {
  const result = front.client.run(task)
  return signal ? unlessAborted(result, signal) : result
}

export function startWorkers({ onThisThread = false } = {}): void {
  const isHere = isNode && onThisThread
  if (isHere) front.start = startHere
  for (const seat of isHere ? [front] : [front, ...seats]) void seat.client
}

function dispatch(): void {
  for (const urgency of Object.values(Urgency)) {
    for (const begin of queues[urgency]) {
      const seat = seats.reduce((best, other) => (other.load(urgency) < best.load(urgency) ? other : best))
      if (seat.load(urgency) >= TASKS_AT_ONCE[urgency]) break
      queues[urgency].delete(begin)
      seat.running[urgency]++
      begin(seat)
    }
  }
}

/** Runs a task on the least busy worker of the pool, once one has room. */
export async function onPool<T>(
  urgency: Urgency,
  signal: AbortSignal,
  task: (client: Client) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted()
  // A task that is aborted while it waits leaves when its turn comes, which costs less than a listener on each.
  const seat = await new Promise<Seat>((begin) => {
    queues[urgency].add(begin)
    dispatch()
  })
  try {
    signal.throwIfAborted()
    return await seat.client.run(task)
  } finally {
    seat.running[urgency]--
    dispatch()
  }
}
