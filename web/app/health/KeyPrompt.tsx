import './health.css'
import type { Keys, NeededKey } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { opened, reopen, screen } from '../state/document.ts'
import { Button, Segments } from '../ui/Button.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { onSubmitted } from '../ui/fields.tsx'
import { parseKey, type Spelling, SPELLINGS, withKey } from './keys.ts'

const nameOf = ({ role, column }: NeededKey) =>
  ({ footer: 'Footer key', aadPrefix: 'AAD prefix (as text)', column: `Key of column ${column ?? ''}` })[role]

/** A folder can be open while a footer key is wrong: that key then fits some of its files, and not the others. */
const whenWrong = ({ role }: NeededKey) =>
  role === 'footer' && (opened.value?.table.files.length ?? 0) > 1
    ? 'None given so far fits the files that are still locked.'
    : 'The last one given was wrong.'

export function KeyDialog({ needed, onClose }: { needed: NeededKey[]; onClose: () => void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <KeyPrompt needed={needed} />
    </Dialog>
  )
}

/** Any of the keys may be left empty: its columns then stay locked. */
export function KeyPrompt({ needed }: { needed: NeededKey[] }) {
  const [spelling, setSpelling] = useState<Spelling>('hex')
  const [mistakes, setMistakes] = useState(new Map<NeededKey, string>())

  const unlock = (form: HTMLFormElement) => {
    let keys: Keys = ('settings' in screen.value && screen.value.settings.keys) || {}
    const found = new Map<NeededKey, string>()
    form.querySelectorAll('input').forEach(({ value }, i) => {
      const key = needed[i]
      if (!key || value === '') return
      const parsed = key.role === 'aadPrefix' ? { hex: value } : parseKey(value, spelling)
      if ('mistake' in parsed) found.set(key, parsed.mistake)
      else keys = withKey(keys, key, parsed.hex)
    })
    setMistakes(found)
    // Salvage was needed only to show the columns that were locked.
    if (found.size === 0) reopen({ keys, salvage: false })
  }

  return (
    <form class="stack" onSubmit={onSubmitted(unlock)}>
      <div class="cluster">
        <span class="muted">Keys are written in</span>
        <Segments label="Spelling of the keys" options={SPELLINGS} value={spelling} onChange={setSpelling} />
      </div>
      {needed.map((key) => {
        const mistake = mistakes.get(key) ?? (key.wrong ? whenWrong(key) : undefined)
        return (
          <label key={`${nameOf(key)} ${key.keyMetadata}`} class="key-field">
            <span>
              {nameOf(key)} {key.keyMetadata && <code class="tag tone-plain">{key.keyMetadata}</code>}
            </span>
            {/* Not a password field, which a browser would offer to store. */}
            <input
              class="field mono"
              autofocus={key === needed[0]}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              aria-invalid={!!mistake}
            />
            {mistake && <span role="alert">{mistake}</span>}
          </label>
        )
      })}
      <div class="cluster">
        <Button primary icon="lock">
          Unlock
        </Button>
        <span class="muted">Keys stay in this tab's memory, and are never stored.</span>
      </div>
    </form>
  )
}
