import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { version } from '../../package.json' with { type: 'json' }
import { ROOT, temporaryFolder } from '../support/fixtures.ts'
import { run, succeed } from '../support/process.ts'

const RELEASE = join(ROOT, 'build/release')
const filesIn = (folder: string) => readdirSync(folder, { recursive: true }).sort()

test('a release has the built package and the whole site', async (t) => {
  await succeed('scripts/pack', [])
  const packed = await succeed('tar', ['-tzf', join(RELEASE, `parquet-floorplan-${version}.tgz`)])
  for (const file of [
    'LICENSE',
    'dist/lib/floorplan.wasm',
    'dist/cli/THIRD-PARTY-LICENSES.txt',
    'dist/site/index.html',
  ]) {
    assert.ok(packed.includes(`package/${file}\n`), file)
  }
  const site = await temporaryFolder(t)
  await succeed('python', ['-m', 'zipfile', '--extract', join(RELEASE, `floorplan-site-${version}.zip`), site])
  assert.deepEqual(filesIn(site), filesIn(join(ROOT, 'dist/site')))
})

test("a tag that is not the package's version is refused", async () => {
  const { status, stderr } = await run('scripts/pack', [`v${version}0`])
  assert.equal(status, 1)
  assert.match(stderr, /does not match the version in package\.json/)
})
