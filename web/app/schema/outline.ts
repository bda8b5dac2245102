import type { LeafTotals, SchemaNode } from 'parquet-floorplan'

/** A node of the schema with its place in the tree. */
export interface Entry {
  node: SchemaNode
  position: number
  parent?: Entry
  /** Of a leaf. */
  totals?: LeafTotals
  /** The compressed size of all its leaves. */
  size: number
}

export function entriesOf(schema: SchemaNode[], totals: LeafTotals[] = []): Entry[] {
  const ancestors: Entry[] = []
  return schema.map((node, position) => {
    const entry = { node, position, parent: ancestors[node.depth - 1], totals: totals[node.leaf ?? -1], size: 0 }
    ancestors[node.depth] = entry
    for (let holder: Entry | undefined = entry; holder; holder = holder.parent)
      holder.size += entry.totals?.compressedSize ?? 0
    return entry
  })
}

export interface Outline {
  search: string
  folded: ReadonlySet<number>
  /** Lists the leaves alone, largest first. */
  isBySize: boolean
}

/** The entries to list: those that match, under their ancestors, less what is folded away. */
export function listed(entries: Entry[], { search, folded, isBySize }: Outline): Entry[] {
  const wanted = search.toLowerCase()
  const found = entries.filter(
    ({ node }) => node.path.toLowerCase().includes(wanted) || node.type?.toLowerCase().startsWith(wanted),
  )
  if (isBySize) return found.filter(({ node }) => node.leaf !== undefined).sort((a, b) => b.size - a.size)

  const shown = new Set<Entry>()
  for (const entry of found)
    for (let holder: Entry | undefined = entry; holder; holder = holder.parent) shown.add(holder)
  const isFoldedAway = ({ parent }: Entry): boolean =>
    parent !== undefined && (folded.has(parent.position) || isFoldedAway(parent))
  return entries.filter((entry) => shown.has(entry) && !isFoldedAway(entry))
}
