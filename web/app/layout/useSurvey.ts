import type { Range } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { isDamageFinding } from '../state/causes.ts'
import { findings } from '../state/health.ts'
import { useLayout, useOverview } from '../state/structure.ts'
import { useTable } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import type { Async } from '../ui/useAsync.ts'
import { sketchOf, type Survey } from './regions.ts'

/** Answers as soon as the overview has come, and again with every chunk. */
export function useSurvey(): Async<Survey> {
  const file = inspectedFile.value
  const { value: overview, error } = useOverview()
  const layout = useLayout(overview !== undefined)
  const value = useMemo(
    () =>
      overview && {
        file,
        overview,
        layout: layout.value ?? sketchOf(overview),
        leaves: overview.schema.filter((node) => node.leaf !== undefined),
      },
    [overview, layout.value],
  )
  return { value, error: error ?? layout.error }
}

/** The damaged bytes of one of the table's files. */
export function useDamage(file: number): Range[] {
  const path = useTable().files[file]?.path
  const all = findings.value
  return useMemo(
    () =>
      all
        .filter((finding) => isDamageFinding(finding) && (finding.file ?? path) === path)
        .flatMap(({ start, end }): Range[] => (start === undefined ? [] : [[start, Math.max(start + 1, end ?? 0)]])),
    [all, path],
  )
}
