import assert from 'node:assert/strict'
import { test } from 'node:test'
import { diagnose, type FloorplanError, open } from 'parquet-floorplan'
import { expected, filesIn, fixture, keysOf } from '../support/fixtures.ts'
import { opened } from '../support/tables.ts'

const WRONG_KEY = '00'.repeat(16)
const plainRows = expected('encrypted').rows.map(([id, city]) => [id, city])

test('an encrypted footer asks for its key, and knows a wrong one', async () => {
  const path = fixture('encrypted/gcm.parquet')
  for (const keys of [undefined, { footer: WRONG_KEY }]) {
    const error = await open(path, { keys }).then(
      () => assert.fail('opened'),
      (error: FloorplanError) => error,
    )
    assert.equal(error.code, 'encrypted')
    assert.deepEqual(
      error.neededKeys?.map(({ role, wrong }) => [role, wrong]),
      [['footer', keys !== undefined]],
    )
  }
})

test('plaintext columns are read without a key', async (t) => {
  const table = await opened(t, fixture('encrypted/plaintext-footer.parquet'))
  assert.deepEqual(await table.rows({ columns: ['id', 'city'] }), plainRows)
  assert.deepEqual(
    table.neededKeys.flatMap(({ column }) => column ?? []),
    ['code', 'fare'],
  )
  await assert.rejects(table.rows(), { code: 'encrypted', message: /code|fare/ })
})

for (const name of filesIn('encrypted')) {
  test(`a wrong column key for ${name} costs that column only, and is not called damage`, async (t) => {
    const right = keysOf(name)
    const keys = { ...right, columns: { ...right?.columns, code: WRONG_KEY } }
    const table = await opened(t, fixture(name), { keys, salvage: true })
    assert.deepEqual(
      await table.rows(),
      expected('encrypted').rows.map(([id, city, , fare]) => [id, city, { lost: 'encrypted' }, fare]),
    )
    const { findings } = await diagnose(fixture(name), { keys })
    assert.deepEqual(new Set(findings.map(({ cause }) => cause)), new Set(['encrypted']))
  })
}
