import './CompareOffer.css'
import { batch } from '@preact/signals'
import type { Source } from 'parquet-floorplan'
import { useMemo } from 'preact/hooks'
import { fromFiles, membersOf, pathOf } from '../source/choices.ts'
import { compareWithChoice, counterpart } from '../state/comparison.ts'
import { type Choice, openChoice } from '../state/document.ts'
import { useOpened } from '../state/table.ts'
import { viewSignal } from '../state/view.ts'
import { Button, LinkButton } from '../ui/Button.tsx'
import { Icon } from '../ui/Icon.tsx'

const isDeclined = viewSignal(false)

/** The two files or folders that were opened together, the older first. */
function twoIn(source: Source | undefined): [Choice, Choice] | undefined {
  const files = (source ? membersOf(source) : []).filter((file) => file instanceof File)
  const byName = [...Map.groupBy(files, (file) => pathOf(file).split('/')[0]).values()]
  // Two files of one name came from different folders.
  const groups =
    files.length === 2 && byName.length === 1 && !files.some((file) => pathOf(file).includes('/'))
      ? files.map((file) => [file])
      : byName
  const [first, second, ...others] = groups.sort(([a], [b]) => (a?.lastModified ?? 0) - (b?.lastModified ?? 0))
  return first && second && others.length === 0 ? [fromFiles(first), fromFiles(second)] : undefined
}

/** Two things that are dropped together open as one table, but are as likely meant to be compared. */
export function CompareOffer() {
  const { source } = useOpened()
  const two = useMemo(() => twoIn(source), [source])
  if (!two || isDeclined.value || counterpart.value) return null
  const [first, second] = two
  const accept = () =>
    batch(() => {
      openChoice(first)
      compareWithChoice(second)
    })
  return (
    <div class="banner tone-plain compare-offer">
      <Icon name="compare" />
      <p>
        {first.name} and {second.name} are shown as one table.{' '}
        <LinkButton onClick={accept}>Compare them instead</LinkButton>
      </p>
      <Button icon="close" label="Keep them as one table" onClick={() => (isDeclined.value = true)} />
    </div>
  )
}
