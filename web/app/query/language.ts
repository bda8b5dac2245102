import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete'
import { SQLDialect } from '@codemirror/lang-sql'
import { HighlightStyle, syntaxTree } from '@codemirror/language'
import { tags } from '@lezer/highlight'
import type { Column, SqlFunction } from 'parquet-floorplan'

const PHRASES = [
  ...['SELECT', 'DISTINCT', 'EXCLUDE', 'AS', 'FROM', 'WHERE', 'GROUP BY', 'HAVING', 'ORDER BY', 'ALL', 'ASC', 'DESC'],
  ...['NULLS FIRST', 'LIMIT', 'OFFSET', 'WITH', 'AND', 'OR', 'NOT', 'IN', 'BETWEEN', 'LIKE', 'ILIKE', 'IS NULL'],
  ...['CASE', 'WHEN', 'THEN', 'ELSE', 'END', 'CAST', 'TRY_CAST', 'INTERVAL', 'FILTER', 'TRUE', 'FALSE'],
]
const TYPES = ['BOOLEAN', 'INTEGER', 'BIGINT', 'DECIMAL', 'DOUBLE', 'VARCHAR', 'DATE', 'TIMESTAMP']

export const { language } = SQLDialect.define({
  keywords: PHRASES.join(' ').toLowerCase(),
  types: TYPES.join(' ').toLowerCase(),
  identifierQuotes: '"`',
})

export const highlighting = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName, tags.bool, tags.null], color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: tags.special(tags.string), color: 'inherit' },
  { tag: tags.number, color: 'var(--caution)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
])

/** Completes the table's columns first, then functions and keywords. */
export function completing(columns: Column[], functions: SqlFunction[]) {
  const options: Completion[] = [
    ...columns.flatMap(({ references, type }) =>
      references.map((apply, i) => ({
        label: apply.replaceAll('"', ''),
        apply,
        detail: i === 0 ? type : 'field',
        boost: 2,
      })),
    ),
    ...functions.map(({ name, parameters, summary }) => ({
      label: name,
      apply: `${name}(`,
      detail: `(${parameters})`,
      info: summary,
      boost: 1,
    })),
    ...[...PHRASES, ...TYPES, 'data'].map((label) => ({ label })),
  ]
  return (context: CompletionContext): CompletionResult | null => {
    if (/String|Comment|QuotedIdentifier|Number/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name))
      return null
    const word = context.matchBefore(/[\w.\u0080-\uffff]*/)
    if (!word || (word.text === '' && !context.explicit)) return null
    // A finished word is left alone, so that Enter after it starts a line.
    const isFinished = options.some(({ label }) => label.toLowerCase() === word.text.toLowerCase())
    return isFinished && !context.explicit ? null : { from: word.from, options }
  }
}
