import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { LinkButton } from './Button.tsx'
import { plural } from './format.ts'
import { marked } from './marks.tsx'

/** Laying out megabytes of wrapped text would freeze the page. */
const FIRST_SHOWN = 20_000

/** With `found`, it marks the matches and scrolls to the first. */
export function LongText({ text, found }: { text: string; found?: RegExp }) {
  const [shown, setShown] = useState(FIRST_SHOWN)
  const [isFromTop, setFromTop] = useState(false)
  const firstMatch = found && !isFromTop ? text.search(found) : -1
  const start = firstMatch > FIRST_SHOWN / 2 ? firstMatch - FIRST_SHOWN / 4 : 0
  const left = text.length - start - shown
  const ref = useRef<HTMLPreElement>(null)
  useLayoutEffect(() => {
    ref.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' })
  }, [text, found?.source])
  return (
    <>
      {start > 0 && (
        <LinkButton onClick={() => setFromTop(true)}>Go to the start ({plural(start, 'character')} before)</LinkButton>
      )}
      <pre ref={ref}>{marked(text.slice(start, start + shown), found)}</pre>
      {left > 0 && (
        <LinkButton onClick={() => setShown(shown * 4)}>Show more ({plural(left, 'character')} left)</LinkButton>
      )}
    </>
  )
}
