import { useState } from 'preact/hooks'
import { LinkButton } from './Button.tsx'
import { plural } from './format.ts'

/** Laying out megabytes of wrapped text would freeze the page. */
const FIRST_SHOWN = 20_000

export function LongText({ text }: { text: string }) {
  const [shown, setShown] = useState(FIRST_SHOWN)
  return (
    <>
      <pre>{text.slice(0, shown)}</pre>
      {text.length > shown && (
        <LinkButton onClick={() => setShown(shown * 4)}>
          Show more ({plural(text.length - shown, 'character')} left)
        </LinkButton>
      )}
    </>
  )
}
