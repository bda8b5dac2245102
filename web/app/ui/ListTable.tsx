import './ListTable.css'
import type { ComponentChildren, HTMLAttributes, TargetedKeyboardEvent } from 'preact'
import { useId, useLayoutEffect, useState } from 'preact/hooks'
import { Icon } from './Icon.tsx'
import { clamp, sum, within } from './numbers.ts'
import { scrolledToShow, useViewport } from './useViewport.ts'

const ROW_HEIGHT = 26
const SPARE_ROWS = 8

export interface ListColumn<T> {
  title: string
  /** Its least width, and its share of any more. */
  width: number
  isFigure?: boolean
  /** It is left out where the list is too narrow for all its columns. Those on the left go first. */
  isOptional?: boolean
  cell: (item: T) => ComponentChildren
  /** Makes the title a button that sorts by the column, largest first. */
  sort?: { isActive: boolean; toggle: () => void }
}

interface Props<T> {
  label: string
  columns: ListColumn<T>[]
  items: T[]
  /** The position of the item to mark and to keep in view. */
  selected?: number
  /** How many items are marked, from that one on. */
  selectedCount?: number
  onSelect?: (item: T) => void
  /** Makes it a tree, folded by the left and right arrows. */
  tree?: {
    describe: (item: T) => Pick<HTMLAttributes, 'aria-level' | 'aria-expanded'>
    fold: (item: T, folded: boolean) => void
  }
}

const widthOf = (columns: { width: number }[]) => sum(columns.map(({ width }) => width))

function fitting<T>(columns: ListColumn<T>[], width: number): ListColumn<T>[] {
  const optional = columns.findIndex(({ isOptional }) => isOptional)
  return width > 0 && widthOf(columns) > width && optional >= 0
    ? fitting(columns.toSpliced(optional, 1), width)
    : columns
}

/** Ends the cells that the list's right edge cuts with an ellipsis, since 399999 must not read as 39999. */
function edgeStyles(columns: { width: number }[], edge: number) {
  let end = 0
  return columns.map(({ width }) => {
    const hidden = (end += width) - edge
    return hidden > 0 && hidden < width ? { marginRight: `${hidden}px` } : undefined
  })
}

/** A table of any length that draws only the rows in view. */
export function ListTable<T>({
  label,
  columns: all,
  items,
  selected = -1,
  selectedCount = 1,
  onSelect,
  tree,
}: Props<T>) {
  const id = useId()
  const [ref, { top, left, width, height }] = useViewport<HTMLDivElement>()
  const columns = fitting(all, width)
  const cellStyles = edgeStyles(columns, left + width)
  const [focused, setFocused] = useState(0)
  const first = clamp(Math.floor(top / ROW_HEIGHT) - SPARE_ROWS, 0, items.length)
  const drawn = items.slice(first, Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS)

  const focus = (position: number) => {
    setFocused(position)
    const list = ref.current
    const start = position * ROW_HEIGHT
    if (list) list.scrollTop = scrolledToShow(list.scrollTop, list.clientHeight - ROW_HEIGHT, start, start + ROW_HEIGHT)
  }
  useLayoutEffect(() => focus(Math.max(0, selected)), [selected, items.length, height > 0])

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const item = items[focused]
    if (event.target !== event.currentTarget || item === undefined) return
    const screenful = Math.floor(height / ROW_HEIGHT) - 1
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: screenful, PageUp: -screenful, Home: -Infinity, End: Infinity }[
      event.key
    ]
    if (step !== undefined) focus(clamp(focused + step, 0, items.length - 1))
    else if (event.key === 'Enter' || event.key === ' ') onSelect?.(item)
    else if (tree && (event.key === 'ArrowLeft' || event.key === 'ArrowRight'))
      tree.fold(item, event.key === 'ArrowLeft')
    else return
    event.preventDefault()
  }

  const style = {
    '--tracks': columns.map(({ width }) => `minmax(${width}px, ${width}fr)`).join(' '),
    '--least': `${widthOf(columns)}px`,
    '--row': `${ROW_HEIGHT}px`,
  }
  return (
    <div
      ref={ref}
      class={onSelect ? 'list selectable' : 'list'}
      style={style}
      role={tree ? 'treegrid' : 'grid'}
      tabIndex={0}
      aria-label={label}
      aria-multiselectable={selectedCount > 1 || undefined}
      aria-rowcount={items.length + 1}
      aria-activedescendant={focused >= first && focused < first + drawn.length ? `${id}-${focused}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="list-head" aria-rowindex={1}>
        {columns.map((column) => (
          <Heading key={column.title} column={column} />
        ))}
      </div>
      <div role="rowgroup" style={{ height: `${items.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {drawn.map((item, i) => (
          <div
            key={first + i}
            id={`${id}-${first + i}`}
            role="row"
            class={first + i === focused ? 'focused' : undefined}
            aria-rowindex={first + i + 2}
            aria-selected={selected >= 0 && within(first + i, [selected, selected + selectedCount])}
            onClick={() => onSelect?.(item)}
            {...tree?.describe(item)}
          >
            {columns.map(({ title, isFigure, cell }, place) => (
              <div key={title} role="gridcell" style={cellStyles[place]} class={isFigure ? 'clip figure' : 'clip'}>
                {cell(item)}
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  )
}

function Heading<T>({ column: { title, isFigure, sort } }: { column: ListColumn<T> }) {
  return (
    <div
      role="columnheader"
      class={isFigure ? 'clip figure' : 'clip'}
      aria-sort={sort?.isActive ? 'descending' : undefined}
    >
      {sort ? (
        <button class="link" onClick={sort.toggle}>
          {title}
          {sort.isActive && <Icon name="descending" />}
        </button>
      ) : (
        title
      )}
    </div>
  )
}
