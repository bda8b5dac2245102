// Asks the core that was just built for its operations' types, and writes them for the library to be checked against.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { TextDecoder, TextEncoder } from 'node:util'
import createCore from '../build/wasm/floorplan.js'

const TARGET = 'web/lib/engine/operations.ts'
const { Instance, Module } = globalThis.WebAssembly

const module = new Module(readFileSync('build/wasm/floorplan.wasm'))
const core = await createCore({ instantiateWasm: (imports, receive) => receive(new Instance(module, imports)) })
const call = new core.Call('describeOperations', 0)
call.addInput(2).set(new TextEncoder().encode('{}'))
while (call.outputCount() < 2) {
  if (call.step() === 3) throw new Error(new TextDecoder().decode(call.output(0)))
}

const text = `// Written by scripts/build from the records in core/api.
import type { Streamed } from './streamed.ts'

export interface Operations {
${new TextDecoder().decode(call.output(1))}}
`
// An unchanged file keeps its time, so that the library is not bundled again.
if (!existsSync(TARGET) || readFileSync(TARGET, 'utf8') !== text) writeFileSync(TARGET, text)
