/** Settles as `promise` does, or as soon as `signal` aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

/** Work that several callers may wait for. It stops when the last of them leaves, and only success is remembered. */
export class SharedTask<T> {
  #run: { result: Promise<T>; controller: AbortController; waiting: number; isDone: boolean } | undefined
  readonly #work: (signal: AbortSignal) => Promise<T>

  constructor(work: (signal: AbortSignal) => Promise<T>) {
    this.#work = work
  }

  async get(signal: AbortSignal): Promise<T> {
    signal.throwIfAborted()
    const run = (this.#run ??= this.#start())
    run.waiting++
    try {
      return await unlessAborted(run.result, signal)
    } finally {
      if (--run.waiting === 0 && !run.isDone) {
        run.controller.abort()
        this.#run = undefined
      }
    }
  }

  #start() {
    const controller = new AbortController()
    const result = this.#work(controller.signal).then((value) => {
      run.isDone = true
      return value
    })
    const run = { result, controller, waiting: 0, isDone: false }
    return run
  }
}

/** Maps items with a few at work at once, and yields the results in order. Leaving early stops the work ahead. */
export async function* inOrder<Item, T>(
  items: Iterable<Item> | AsyncIterable<Item>,
  atOnce: number,
  signal: AbortSignal,
  work: (item: Item, signal: AbortSignal) => Promise<T>,
): AsyncGenerator<T, void> {
  const ahead: { result: Promise<T>; controller: AbortController }[] = []
  const stop = () => ahead.forEach(({ controller }) => controller.abort(signal.reason))
  const next = () => unlessAborted(ahead[0].result, signal).finally(() => ahead.shift())
  signal.addEventListener('abort', stop)
  try {
    for await (const item of items) {
      signal.throwIfAborted()
      const controller = new AbortController()
      const result = work(item, controller.signal)
      // A failure is thrown when its turn comes.
      result.catch(() => {})
      if (ahead.push({ result, controller }) >= atOnce) yield await next()
    }
    while (ahead.length > 0) yield await next()
  } finally {
    signal.removeEventListener('abort', stop)
    stop()
  }
}

/** The few things used last, by key. */
export class Recent<T> {
  readonly #items = new Map<string, T>()
  readonly #size: number

  constructor(size: number) {
    this.#size = size
  }

  get(key: string, make: () => T): T {
    const item = this.#items.get(key) ?? make()
    this.#items.delete(key)
    this.#items.set(key, item)
    if (this.#items.size > this.#size) this.#items.delete(this.#items.keys().next().value!)
    return item
  }
}
