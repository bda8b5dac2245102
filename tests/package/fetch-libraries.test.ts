import assert from 'node:assert/strict'
import { appendFile, cp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import { ROOT, temporaryFolder } from '../support/fixtures.ts'
import { run, succeed } from '../support/process.ts'

test('the libraries come from upstream archives as from Debian, and a changed file is refused', async (t) => {
  const libraries = process.env.FLOORPLAN_LIBRARIES ?? assert.fail('Run this through scripts/test.')
  const folder = await temporaryFolder(t, { 'zlib/win32/left-out-by-debian.c': '' })
  await cp(libraries, folder, { recursive: true })
  const pack = (name: string) => succeed('tar', ['-czf', `${name}.tar.gz`, name], { cwd: folder })

  const manifest = await readFile(join(ROOT, 'scripts/libraries.toml'), 'utf8')
  const entry = /^\[(\w+)\]\nurl = .*/gm
  for (const [, name] of manifest.matchAll(entry)) await pack(name)
  await writeFile(join(folder, 'local.toml'), manifest.replace(entry, `[$1]\nurl = "file://${folder}/$1.tar.gz"`))
  const fetchAll = ['scripts/fetch_libraries.py', '--upstream', join(folder, 'local.toml'), join(folder, 'fetched')]

  await succeed('python', fetchAll)
  await succeed('diff', ['--recursive', '--exclude=.complete', libraries, join(folder, 'fetched')])

  await appendFile(join(folder, 'zlib/inflate.c'), '\n')
  await pack('zlib')
  const { status, stderr } = await run('python', fetchAll)
  assert.equal(status, 1)
  assert.match(stderr, /Cannot fetch zlib:\s+from upstream: its files have the digest/)
})
