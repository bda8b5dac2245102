import { type Node, type ParseError, parseTree } from 'jsonc-parser'
import { useMemo } from 'preact/hooks'
import { Stepper } from './facts.tsx'
import { Fold } from './Fold.tsx'
import { plural } from './format.ts'
import { useKept } from './kept.tsx'
import { LongText } from './LongText.tsx'

const LONGEST_PARSED = 2_000_000
const CHILDREN_SHOWN = 100
const LEVELS_OPEN = 2

/** Unlike `JSON.parse`, this keeps every digit of a number, and the order and repeats of keys. */
function parseContainer(text: string): Node | undefined {
  if (text.length > LONGEST_PARSED) return undefined
  const errors: ParseError[] = []
  try {
    const root = parseTree(text, errors, { disallowComments: true })
    return errors.length === 0 && root?.children?.length ? root : undefined
  } catch {
    return undefined // Nested deeper than the stack.
  }
}

/** An object or array as a tree that folds, and any other text as it is. */
export function JsonTree({ text }: { text: string }) {
  const root = useMemo(() => parseContainer(text), [text])
  if (!root) return <LongText text={text} />
  return (
    <div class="mono">
      <Children text={text} parent={root} depth={1} />
    </div>
  )
}

interface Props {
  text: string
  parent: Node
  depth: number
}

function Children({ text, parent, depth }: Props) {
  const [offset, setOffset] = useKept('offset', 0)
  const children = parent.children ?? []
  return (
    <>
      {children.slice(offset, offset + CHILDREN_SHOWN).map((child, i) => {
        const [key, value = child] = child.type === 'property' ? (child.children ?? []) : []
        const name = key ? String(key.value) : String(offset + i)
        const count = value.children?.length
        return count ? (
          <Fold
            key={child.offset}
            id={child.offset}
            startsOpen={depth <= LEVELS_OPEN && children.length <= 12}
            summary={
              <>
                {name}: <span class="muted">{plural(count, value.type === 'array' ? 'item' : 'field')}</span>
              </>
            }
          >
            {() => <Children text={text} parent={value} depth={depth + 1} />}
          </Fold>
        ) : (
          <div key={child.offset} class="fold-leaf">
            {name}: <span class="fold-value">{text.slice(value.offset, value.offset + value.length)}</span>
          </div>
        )
      })}
      <Stepper noun="items" offset={offset} size={CHILDREN_SHOWN} total={children.length} onChange={setOffset} />
    </>
  )
}
