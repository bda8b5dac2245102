import assert from 'node:assert/strict'
import { readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { DataType, tableFromIPC } from 'apache-arrow'
import { ALL_FILES, expected, fixture, keysOf, temporaryFolder, TRIPS } from '../support/fixtures.ts'
import { bytesOf, opened, openFixture } from '../support/tables.ts'
import { python } from './python.ts'

test('pyarrow reads from an Arrow export the types and values that it reads from the file', async (t) => {
  const folder = await temporaryFolder(t)
  await python('write_meanings.py', folder)
  const sources = [
    ...(await readdir(folder)).map((name) => join(folder, name)),
    ...ALL_FILES.filter((name) => !keysOf(name)).map(fixture),
  ]
  const pairs = []
  for (const [index, source] of sources.entries()) {
    const stream = join(folder, `${index}.arrows`)
    await writeFile(stream, (await opened(t, source)).export({ format: 'arrow' }))
    pairs.push(source, stream)
  }
  await python('same_arrow.py', ...pairs)
})

/** A value as apache-arrow gives it, in a form that its cell text can be brought to. Undefined for other types. */
function plain(type: DataType, value: unknown): unknown {
  if (value === null) return null
  if (DataType.isDictionary(type)) return plain(type.dictionary as DataType, value)
  if (DataType.isInt(type) || DataType.isBool(type)) return `${value as bigint}`
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type)) return value
  if (DataType.isFloat(type)) return Math.fround(value as number)
  if (DataType.isDate(type)) return value
  if (DataType.isList(type)) return (value as ArrayLike<unknown>).length
}

function plainOfCell(type: DataType, cell: string | null): unknown {
  if (cell === null) return null
  if (DataType.isFloat(type)) return Math.fround(Number(cell))
  if (DataType.isDate(type)) return Date.parse(cell)
  return DataType.isList(type) ? (JSON.parse(cell) as unknown[]).length : cell
}

for (const name of ALL_FILES) {
  test(`apache-arrow reads the Arrow export of ${name}`, async (t) => {
    const { columns, rows } = expected(dirname(name))
    const table = tableFromIPC(await bytesOf((await openFixture(t, name)).export({ format: 'arrow' })))
    assert.deepEqual([table.schema.names, table.numRows], [columns, rows.length])
    for (const [index, field] of table.schema.fields.entries()) {
      for (const [row, cells] of rows.entries()) {
        if (!table.getChildAt(index)!.isValid(row)) assert.equal(cells[index], null)
        else if (DataType.isTimestamp(field.type)) assert.notEqual(cells[index], null)
        else {
          const value = plain(field.type as DataType, table.getChildAt(index)!.get(row))
          if (value !== undefined)
            assert.deepEqual(value, plainOfCell(field.type as DataType, cells[index]), field.name)
        }
      }
    }
  })
}

test('an Arrow export follows the view, and gives typed arrays', async (t) => {
  const table = await openFixture(t, TRIPS)
  const query = { columns: ['tip'], filter: 'tip < 1000', sort: [{ column: 'id', descending: true }], limit: 300 }
  const tips = tableFromIPC(await bytesOf(table.export({ format: 'arrow', ...query }))).getChild('tip')!
  assert.deepEqual(tips.toArray(), Float64Array.from((await table.rows(query)).flat(), Number))
})
