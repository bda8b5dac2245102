import { useMemo } from 'preact/hooks'
import { useTable } from '../../state/table.ts'
import { showsFiles } from '../../state/view.ts'
import { formatCount } from '../../ui/format.ts'
import { fileFinder } from '../rowFiles.ts'

const CHARACTER_WIDTH = 7
const PADDING = 26
/** Of the grid's width. */
const MOST_FOR_FILES = 0.3

/** The grid's first column, which has the rows' numbers and, on request, their files. */
export function useGutter(rowNumbers: number[], gridWidth: number) {
  const table = useTable()
  const hasFiles = showsFiles.value && table.files.length > 1
  const fileOf = useMemo(() => (hasFiles ? fileFinder(table) : undefined), [table, hasFiles])
  const numbers = formatCount(Math.max(1000, ...rowNumbers)).length * CHARACTER_WIDTH + PADDING
  if (!fileOf) return { width: numbers, fileOf }
  const longest = Math.max(...rowNumbers.map((row) => fileOf(row)?.label.length ?? 0))
  return { width: numbers + Math.round(Math.min(longest * CHARACTER_WIDTH, gridWidth * MOST_FOR_FILES)), fileOf }
}
