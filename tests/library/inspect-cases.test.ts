import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import type { ChunkInfo, Keys } from 'parquet-floorplan'
import { ROOT } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'
import { assertCovered, assertLike } from './inspect-checks.ts'

interface Case {
  name: string
  file: string
  keys?: Keys
  causes?: string[]
  refusal?: unknown
}

const CASES = join(ROOT, '../shared/cases')

function healthyCases(): Case[] {
  return ['corpus', 'quirks', 'variant', 'queries', 'encrypted'].flatMap((suite) =>
    (JSON.parse(readFileSync(join(CASES, suite, 'cases.json'), 'utf8')) as Case[])
      .filter(({ causes, refusal }) => !causes && !refusal)
      .map(({ name, file, keys }) => ({ name: `${suite}/${name}`, file: join(CASES, suite, file), keys })),
  )
}

function pyarrowFacts(files: string[]): Record<string, Partial<ChunkInfo>[] | null> {
  const json = execFileSync(join(ROOT, 'scripts/pyarrow-facts'), files, { encoding: 'utf8', maxBuffer: Infinity })
  return JSON.parse(json) as ReturnType<typeof pyarrowFacts>
}

describe('the acceptance cases', { skip: !existsSync(CASES) && 'they are not beside the checkout' }, () => {
  const cases = healthyCases()
  const pyarrow = pyarrowFacts(cases.filter(({ keys }) => !keys).map(({ file }) => file))

  for (const { name, file, keys } of cases) {
    test(`each byte of ${name} is covered once`, async (t) => {
      await assertCovered(await opened(t, file, { keys }))
    })
    const facts = pyarrow[file]
    if (!facts) continue
    test(`the chunks of ${name} equal pyarrow's`, async (t) => {
      assertLike(await (await opened(t, file)).chunks(), facts)
    })
  }
})
