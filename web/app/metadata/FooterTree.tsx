import { ThriftTree } from '../common/ThriftTree.tsx'
import { useRead } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { Stepper } from '../ui/facts.tsx'
import { useKept } from '../ui/kept.tsx'
import { Await } from '../ui/states.tsx'

const CHILDREN_SHOWN = 100

/** The children of one node of the footer, fetched when it is unfolded. */
export function FooterTree({ path = [], count = 0 }: { path?: number[]; count?: number }) {
  const [offset, setOffset] = useKept('offset', 0)
  const file = inspectedFile.value
  const answer = useRead(
    (table) => table.footerTree({ file, path, offset, limit: CHILDREN_SHOWN }),
    [file, path.join(), offset],
  )
  return (
    <>
      <Stepper noun="items" offset={offset} size={CHILDREN_SHOWN} total={count} onChange={setOffset} />
      <Await answer={answer}>
        {(nodes) => (
          <ThriftTree
            nodes={nodes}
            fetchChildren={(node, position) => (
              <FooterTree path={[...path, offset + position]} count={node.childCount} />
            )}
          />
        )}
      </Await>
    </>
  )
}
