import fc from 'fast-check'
import { expected } from '../support/fixtures.ts'

const { columns, rows } = expected('trips')
const QUOTED = ['pickup', 'day', 'city', 'code', 'note']
/** Values that no row has, on either side of those that rows do have. */
const ABSENT: Record<string, string[]> = {
  id: ['-1', '1000', '249.5'],
  pickup: ['2024-01-21', '2024-02-15 08:30', '2030-01-01'],
  day: ['2023-12-31'],
  city: ['', 'Kr', 'Paris'],
  code: ['T-', 'T-80000', 'U'],
  riders: ['4', '2.5', '3000000000'],
  miles: ['0', '25.0625'],
  fare: ['0', '-5.01', '10.005'],
  tip: ['-1', '1e300'],
  serial: ['0', '9223372036854775807'],
}

function literal(column: string): fc.Arbitrary<string> {
  const present = rows.flatMap((row) => row[columns.indexOf(column)] ?? [])
  const spell = (text: string) => (QUOTED.includes(column) || text === 'NaN' ? `'${text.replaceAll("'", "''")}'` : text)
  const odd = [...(ABSENT[column] ?? []), present[0], present.at(-1)!, ...present.filter((text) => text === 'NaN')]
  return fc.oneof(fc.constantFrom(...present), fc.constantFrom(...odd)).map(spell)
}

function conditions(column: string): fc.Arbitrary<string>[] {
  const value = literal(column)
  const not = fc.constantFrom('', 'NOT ')
  const operator = fc.constantFrom('=', '=', '!=', '<', '<=', '>', '>=')
  const like = fc.constantFrom('LIKE', 'ILIKE')
  const pattern = fc.constantFrom("'L%'", "'t-0%'", "'%a%'", "'_slo'", "'%éclair%'", "'%'", "'Lima'")
  const sentence = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((words) => [column, ...words].join(' '))
  const word = (text: string) => fc.constant(text)
  const list = fc.array(value, { minLength: 1, maxLength: 3 }).map((values) => `IN (${values.join(', ')})`)
  return [
    sentence(operator, value),
    sentence(operator, value),
    sentence(not, word('BETWEEN'), value, word('AND'), value),
    sentence(not, list),
    sentence(word('IS'), not, word('NULL')),
    ...(['city', 'code', 'note'].includes(column) ? [sentence(not, like, pattern)] : []),
  ]
}

const condition = fc.oneof(...columns.flatMap(conditions))

/** Filters over the `trips` table, in the part of SQL that the library takes. */
export const { filter } = fc.letrec<{ filter: string }>((tie) => ({
  filter: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: condition, weight: 4 },
    tie('filter').map((inner) => `NOT (${inner})`),
    fc.tuple(tie('filter'), fc.constantFrom('AND', 'OR'), tie('filter')).map(([a, op, b]) => `(${a}) ${op} (${b})`),
  ),
}))

export const sort = fc.uniqueArray(fc.record({ column: fc.constantFrom(...columns), descending: fc.boolean() }), {
  maxLength: 2,
  selector: ({ column }) => column,
})
