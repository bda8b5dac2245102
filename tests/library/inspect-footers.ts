import assert from 'node:assert/strict'
import type { Table, TreeNode } from 'parquet-floorplan'

/** The footer's node that these names lead to. */
export async function footerNode(table: Table, names: string[]): Promise<TreeNode> {
  const path: number[] = []
  let node
  for (const wanted of names) {
    const children = await table.footerTree({ path })
    path.push(children.findIndex(({ name }) => name === wanted))
    node = children[path[path.length - 1]]
  }
  assert.ok(node)
  return node
}

export const chunkField = (rowGroup: number, leaf: number, name: string) =>
  `row_groups [${rowGroup}] columns [${leaf}] meta_data ${name}`.split(' ')

/** The file with other bytes for a node of its footer. */
export function withFooterBytes(file: Buffer, { start, end }: TreeNode, bytes: number[]): Blob {
  const trailer = Buffer.from(file.subarray(-8))
  trailer.writeUInt32LE(trailer.readUInt32LE() + bytes.length - (end - start))
  return new Blob([Buffer.concat([file.subarray(0, start), Buffer.from(bytes), file.subarray(end, -8), trailer])])
}
