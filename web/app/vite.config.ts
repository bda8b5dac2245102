import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'
import { VitePWA } from 'vite-plugin-pwa'

const inDist = (path: string) => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url))

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  resolve: { alias: { 'parquet-floorplan': inDist('lib/index.js') } },
  oxc: { jsx: { importSource: 'preact' } },
  worker: { format: 'es' },
  build: {
    outDir: inDist('site'),
    emptyOutDir: true,
    target: ['chrome123', 'firefox127', 'safari17.5'],
    license: { fileName: 'THIRD-PARTY-LICENSES.txt' },
    modulePreload: { polyfill: false },
    // The content security policy allows no script from a data: URL.
    assetsInlineLimit: 0,
  },
  plugins: [
    VitePWA({
      manifest: false,
      injectRegister: false,
      workbox: {
        globPatterns: ['**/*'],
        globIgnores: ['THIRD-PARTY-LICENSES.txt'],
        maximumFileSizeToCacheInBytes: 16 << 20,
        inlineWorkboxRuntime: true,
        // The tab of the first visit has yet to load most of the page, and must find that in the copy too.
        clientsClaim: true,
        // The site's files are the same whatever the query.
        ignoreURLParametersMatching: [/./],
        // Only the site's own files are answered from the cache, not whatever else lives under its path.
        navigateFallback: null,
      },
    }),
  ],
})
