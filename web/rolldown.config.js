import process from 'node:process'
import { defineConfig } from 'rolldown'
import manifest from '../package.json' with { type: 'json' }

const dir = process.env.OUT_DIR

// Built apart, so that they share no chunk: an app's bundler treats the worker as a file on its own.
const library = ['web/lib/index.ts', 'web/lib/engine/worker.ts'].map((input) => ({
  input,
  platform: 'neutral',
  resolve: { alias: { '#core': `${process.cwd()}/build/wasm/floorplan.js` }, mainFields: ['module', 'main'] },
  output: { dir, codeSplitting: false, comments: { jsdoc: false } },
}))

const command = {
  input: 'web/cli/floorplan.ts',
  platform: 'node',
  // Commander wants this only for subcommands that are programs of their own, and Node is slow to load it.
  resolve: { alias: { 'node:child_process': false } },
  // What every run needs is bundled, since Node takes longer to load many files than one. The rest are dependencies.
  external: [manifest.name, ...Object.keys(manifest.dependencies)],
  output: { dir, chunkFileNames: '[name].js', codeSplitting: { groups: [{ name: 'common', tags: ['$initial'] }] } },
}

export default defineConfig(process.env.STEP === 'cli' ? command : library)
