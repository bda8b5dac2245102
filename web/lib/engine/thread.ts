import { isNode, nodeFs } from '../sources/platform.ts'
import { type FromWorker, HERE, type ToWorker } from './messages.ts'
import type * as WorkerModule from './worker.ts'

/** A worker, in a browser or in Node. */
export interface Thread {
  post(message: ToWorker, transfer?: ArrayBuffer[]): void
  /** Whether it keeps a Node process alive. */
  setBusy(busy: boolean): void
  terminate(): void
}

type Listener = (message: FromWorker) => void

/** A worker makes few objects, and they are short-lived. By default V8 would take up to 48 MB for them. */
const YOUNG_GENERATION_MB = 6

// In two steps, or bundlers would copy the worker a second time.
const workerFile = () => new URL('./worker.js', new URL(import.meta.url))

function startNodeThread(listen: Listener): Thread {
  const threads = process.getBuiltinModule('node:worker_threads')
  // The script's own flags, such as --input-type or a loader, are not for this thread.
  const worker = new threads.Worker(workerFile(), {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  })
  worker.on('message', listen)
  worker.on('error', (error) => listen({ kind: 'crashed', reason: String(error) }))
  worker.on('exit', (code) => listen({ kind: 'crashed', reason: `exit code ${code}` }))
  worker.unref()
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  }
}

/** Does a worker's work on this thread, in Node. Messages still arrive later and in order, as a worker's do. */
export function startHere(listen: Listener): Thread {
  const url = workerFile().href + HERE
  const module = import(/* @vite-ignore */ /* webpackIgnore: true */ url) as Promise<typeof WorkerModule>
  const server = module.then(({ CoreServer }) => new CoreServer((message) => queueMicrotask(() => listen(message))))
  const crash = (error: unknown) => listen({ kind: 'crashed', reason: String(error) })
  return {
    post: (message) => void server.then((server) => server.receive(message)).catch(crash),
    setBusy() {},
    terminate() {},
  }
}

function startBrowserThread(listen: Listener): Thread {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => listen(data)
  worker.onerror = ({ message }) => listen({ kind: 'crashed', reason: message ?? 'its script did not load' })
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    setBusy() {},
    terminate: () => worker.terminate(),
  }
}

export const startThread = isNode ? startNodeThread : startBrowserThread

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL('./floorplan.wasm', import.meta.url)
  if (isNode) return new WebAssembly.Module(await nodeFs().promises.readFile(url))
  const response = await fetch(url)
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}`)
  // Streaming insists on this type, which some hosts do not know.
  const isTyped = response.headers.get('content-type') === 'application/wasm'
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer())
}

let compiled: Promise<WebAssembly.Module> | undefined

/** Compiled once for all workers, which then also share what the engine optimises. */
export function compiledCore(): Promise<WebAssembly.Module> {
  return (compiled ??= compile().catch((error: unknown) => {
    compiled = undefined
    throw error
  }))
}
