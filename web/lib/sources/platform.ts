export const isNode = typeof globalThis.process?.getBuiltinModule === 'function'

// Node's modules are asked for by name when they are used, so that no bundler tries to find them for a browser.
export const nodeFs = () => process.getBuiltinModule('node:fs')
export const nodePath = () => process.getBuiltinModule('node:path')
