/** A copy of a set that has all of `items`, or none of them. */
export function withAll<T>(set: ReadonlySet<T>, items: T[], areIn: boolean): Set<T> {
  const copy = new Set(set)
  for (const item of items) copy[areIn ? 'add' : 'delete'](item)
  return copy
}
