const MOST_OFFERED = 8

export interface Completions {
  /** Where the name being typed starts. It ends at the caret. */
  start: number
  names: string[]
}

/** The column names that could finish what is typed before the caret, those that start with it first. */
export function complete(typed: string, references: string[]): Completions {
  // Takes the text a token at a time, so that a quote or a word inside a string is not mistaken for a name.
  const last = [...typed.matchAll(/'[^']*'?|(?:"[^"]*"?|[\p{L}\p{N}_.])+|[^]/gu)].at(-1)
  if (!last || !/^["\p{L}_]/u.test(last[0])) return { start: typed.length, names: [] }

  const bare = (name: string) => name.replaceAll('"', '').toLowerCase()
  const wanted = bare(last[0])
  const isKeyword = /^(and|or|not|in|is|null|like|ilike|between|where|true|false)$/i.test(last[0])
  const candidates = references.filter((name) => name !== last[0] && bare(name).includes(wanted))
  const starting = candidates.filter((name) => bare(name).startsWith(wanted))
  const others = isKeyword || wanted.length < 3 ? [] : candidates.filter((name) => !bare(name).startsWith(wanted))
  return { start: last.index, names: [...starting, ...others].slice(0, MOST_OFFERED) }
}
