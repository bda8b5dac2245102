/** The ways to write each kind of thing. `<kind>` stands for another, and the plain forms of a value come first. */
const FORMS: Record<string, string[][]> = {
  integer: [
    ['i8', 'u16', 'i32', 'i64', 'point.x', 'items[<few>]', 'len(items)', 'id'],
    [
      '(<integer> + <integer>)',
      '(i32 - <integer>)',
      '(i8 * <few>)',
      '(<integer> // <few>)',
      '(<integer> % i8)',
      '(u64 // 2)',
    ],
    [
      'abs(<integer>)',
      'round(i32, -<few>)',
      'length(<text>)',
      'TRY_CAST(<number> AS SMALLINT)',
      'TRY_CAST(<text> AS INTEGER)',
    ],
    [
      "date_part('<part>', <time>)",
      "date_diff('<unit>', <time>, <time>)",
      '(day - <time>::DATE)',
      'least(<integer>, <integer>)',
    ],
  ],
  decimal: [
    ['cents', 'wide', '(cents * 0.25)'],
    ['(<decimal> + <decimal>)', '(<decimal> - <integer>)', '(cents * i8)', '(wide * cents)', '(<decimal> % 7)'],
    [
      'round(<decimal>, <few>)',
      'ceil(<decimal>)',
      'TRY_CAST(<number> AS DECIMAL(7, 1))',
      'coalesce(<decimal>, <integer>)',
    ],
  ],
  real: [
    ['f32', 'f64', '(i32 / 4)'],
    ['(<real> + <real>)', '(f32 * i8)', '(f64 - <integer>)', '(f64 * 1.5)', 'floor(<real>)', 'greatest(<real>, i32)'],
    ['(abs(<real>) % 3)', 'nullif(<real>, 0)', 'cents::DOUBLE'],
  ],
  number: [['<integer>', '<decimal>', '<real>']],
  text: [
    ['word', 'point.tag'],
    [
      'upper(<text>)',
      'lower(<text>)',
      'trim(<text>)',
      'substr(<text>, abs(i8), <few>)',
      'left(<text>, i8)',
      'right(<text>, i8)',
    ],
    [
      "split_part(<text>, ',', i8)",
      "replace(<text>, 'a', <text>)",
      '(<text> || <integer>)',
      'concat(<decimal>, <text>, ok)',
    ],
    ["regexp_extract(<text>, '(\\w)(\\w)', 2)", "strftime(<time>, '%G-W%V-%u %I:%M %p, %-d %B')", 'day::VARCHAR'],
  ],
  time: [
    ['moment', 'instant', 'day::TIMESTAMP'],
    [
      "date_trunc('<unit>', <time>)",
      '(<time> + INTERVAL <few> <unit>)',
      '(day - INTERVAL (i8) MONTH)',
      'epoch_ms(i64)',
    ],
  ],
  test: [
    ['ok', 'i32 <is> <few>00', "word <is> 'tea'", "day <is> '2001-09-09'", 'cents <is> -<few>0.5', 'f32 <is> 12.125'],
    [
      '<number> <is> <number>',
      '<text> <is> <text>',
      '<time> <is> <time>',
      "instant <is> DATE '2024-01-01' + INTERVAL <few> DAY",
    ],
    [
      '(<test> AND <test>)',
      '(<test> OR <test>)',
      'NOT (<test>)',
      '<value> IS NULL',
      '<integer> IS DISTINCT FROM <few>',
    ],
    ['<integer> NOT IN (1, i8, 3)', 'i8 IN (2, NULL, <few>)', '<number> BETWEEN -<few> AND i32', "<text> ILIKE '%A_'"],
    ['list_contains(items, i8)', "starts_with(<text>, 'T')", "regexp_matches(<text>, '^[a-z]+$')"],
  ],
  value: [
    ['<number>', '<number>', '<text>', '<time>', '(<test>)', 'CASE WHEN <test> THEN <integer> ELSE <decimal> END'],
  ],
  key: [['word', 'i8', 'ok', 'point', 'items', 'u64', '(<test>)', '<integer> % 5', 'left(<text>, 1)', 'year(<time>)']],
  aggregate: [
    [
      'count(*)',
      'count(<value>)',
      'count(DISTINCT <value>)',
      'sum(<integer>)',
      'sum(<decimal>)',
      'sum(DISTINCT <integer>)',
    ],
    [
      'avg(<number>)',
      'min(<value>)',
      'max(<value>)',
      'max(items)',
      'stddev(<number>)',
      'median(<integer>)',
      'bool_or(<test>)',
    ],
    ['quantile_cont(f64, 0.<few>)', 'arg_max(<value>, id)', 'arg_min(point, id)'],
  ],
  measure: [['<aggregate>', '<aggregate>', '<aggregate> FILTER (WHERE <test>)']],
  query: [
    [
      'SELECT id, <value> AS a, <value> AS b, <value> AS c FROM data WHERE <test> ORDER BY id LIMIT 60',
      'SELECT <value> AS a, id FROM data ORDER BY a <way>, id LIMIT 30 OFFSET <few>',
      'SELECT <measure> AS a, <measure> AS b FROM data WHERE <test>',
      'SELECT <key> AS k, <measure> AS a, <measure> AS b FROM data GROUP BY 1 ORDER BY 1 <way>',
      'SELECT <key> AS k, <key> AS j, <measure> AS a FROM data WHERE <test> GROUP BY ALL HAVING count(*) > 1 ORDER BY 1, 2',
      'SELECT DISTINCT <key> AS k, <key> AS j FROM data ORDER BY ALL',
      'SELECT item, <measure> AS a FROM (SELECT unnest(items) AS item, * FROM data) WHERE <test> GROUP BY item ORDER BY item',
      'WITH t AS (SELECT * FROM data ORDER BY <value> <way>, id LIMIT <few>00) SELECT <measure> AS a FROM t WHERE <test>',
    ],
  ],
  few: [['1', '2', '3', '7']],
  is: [['=', '!=', '<', '<=', '>', '>=']],
  way: [['ASC', 'DESC', 'DESC NULLS FIRST']],
  unit: [['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute']],
  part: [['year', 'quarter', 'week', 'day', 'dow', 'isodow', 'doy', 'isoyear', 'minute', 'millisecond']],
}

const NESTING = ['integer', 'decimal', 'real', 'text', 'time', 'test']
const DEEPEST = 3

export function randomQueries(seed: number, count: number): string[] {
  let state = seed
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
  const write = (kind: string, depth: number): string => {
    const nests = NESTING.includes(kind)
    const forms = nests && (depth >= DEEPEST || below(3) === 0) ? FORMS[kind][0] : FORMS[kind].flat()
    return forms[below(forms.length)].replace(/<([a-z]+)>/g, (_, inner: string) => write(inner, depth + Number(nests)))
  }
  return Array.from({ length: count }, () => write('query', 0))
}
