import type { TreeNode } from 'parquet-floorplan'
import type { ComponentChildren } from 'preact'
import { showInLayout } from '../state/navigate.ts'
import type { Selection } from '../state/view.ts'
import { Fold } from '../ui/Fold.tsx'
import { formatCount } from '../ui/format.ts'

interface Props {
  nodes: TreeNode[]
  /** What the nodes are part of, which stays selected when one's bytes are shown. */
  owner?: Selection
  /** Draws the children of a node that came without them. */
  fetchChildren?: (node: TreeNode, position: number) => ComponentChildren
}

/** Thrift fields, each of which leads to its bytes. */
export function ThriftTree({ nodes, owner, fetchChildren }: Props) {
  return (
    <div class="mono">
      {nodes.map((node, position) => {
        const { name, value, children, childCount, start, end } = node
        const summary = (
          <>
            {name} <span class="muted">{value ?? `(${formatCount(childCount)})`}</span>
          </>
        )
        return childCount > 0 ? (
          <Fold key={start} id={start} summary={summary} startsOpen={children !== undefined}>
            {() => (children ? <ThriftTree nodes={children} owner={owner} /> : fetchChildren?.(node, position))}
          </Fold>
        ) : (
          <button
            key={start}
            class="fold-leaf"
            title="Show its bytes"
            onClick={() => showInLayout({ ...owner, bytes: [start, end] })}
          >
            {name}: <span class="fold-value">{value ?? 'empty'}</span>
          </button>
        )
      })}
    </div>
  )
}
