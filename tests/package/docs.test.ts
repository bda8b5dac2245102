import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { cp, mkdir, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { cutTrips } from '../support/damage.ts'
import { fixture, fixtureBytes, ROOT, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { FLOORPLAN, run, runScript } from '../support/process.ts'

const page = (name: string) => readFileSync(join(ROOT, 'docs', name), 'utf8')

/** A folder with the package, and the files that the examples name. */
async function exampleFolder(t: TestContext): Promise<string> {
  const folder = await temporaryFolder(t, { 'trips.parquet': fixtureBytes(TRIPS), 'cut.parquet': cutTrips() })
  await cp(fixture('hive/trips'), join(folder, 'trips'), { recursive: true })
  await mkdir(join(folder, 'node_modules'))
  await symlink(ROOT, join(folder, 'node_modules/parquet-floorplan'))
  return folder
}

test('each of the examples of the library prints what follows it', async (t) => {
  const cwd = await exampleFolder(t)
  const pages = ['library.md', 'compare.md', 'rewrite.md'].map(page).join('\n')
  const examples = [...pages.matchAll(/^```js\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms)]
  assert.ok(examples.length > 0)
  for (const [, code, output] of examples) {
    const imports = code.startsWith('import') ? '' : "import { open } from 'parquet-floorplan'\n"
    assert.equal(await runScript(imports + code, [], { cwd }), output)
  }
})

test('each command in command.md prints what follows it', async (t) => {
  const cwd = await exampleFolder(t)
  const examples = [...page('command.md').matchAll(/^\$ floorplan ([^\n]*)\n(.*?)(?=^\$ |^```)/gms)]
  assert.ok(examples.length > 0)
  for (const [, args, output] of examples) {
    assert.equal((await run('bash', ['-c', `"$0" ${args} 2>&1`, FLOORPLAN], { cwd })).stdout, output)
  }
})
