import './Banners.css'
import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { isDamageFinding } from '../state/causes.ts'
import { check, findings } from '../state/health.ts'
import { isDamaged } from '../state/standing.ts'
import { useOpened } from '../state/table.ts'
import { panel, tab } from '../state/view.ts'
import { LinkButton } from '../ui/Button.tsx'
import { Icon, type IconName } from '../ui/Icon.tsx'
import { lazyDialog } from '../ui/lazy.tsx'

const KeyDialog = lazyDialog(async () => (await import('../health/KeyPrompt.tsx')).KeyDialog)

function Banner(props: { tone: 'damage' | 'caution'; icon: IconName; text: string; children: ComponentChildren }) {
  return (
    <div class={`banner tone-${props.tone}`} role="status">
      <Icon name={props.icon} />
      <p>
        {props.text} {props.children}
      </p>
    </div>
  )
}

/** Says above the rows whatever in them is lost, locked or guessed. */
export function Banners() {
  const { table, met } = useOpened()
  const [isAskingKeys, setAskingKeys] = useState(false)
  const damage = check.value?.report?.summary ?? findings.value.find(isDamageFinding)?.message ?? met?.message
  const hasDrift = table.findings.some(({ cause }) => cause === 'schema-drift')
  const toHealth = <LinkButton onClick={() => (tab.value = 'Health')}>See what happened</LinkButton>
  return (
    <>
      {isDamaged.value && damage && (
        <Banner tone="damage" icon="alert" text={damage}>
          {toHealth}
        </Banner>
      )}
      {!isDamaged.value && met && met.code !== 'encrypted' && (
        <Banner tone="caution" icon="alert" text={met.message}>
          {toHealth}
        </Banner>
      )}
      {hasDrift && (
        <Banner
          tone="caution"
          icon="info"
          text="The files' schemas differ, so a column may be widened, null in places, or text."
        >
          <LinkButton onClick={() => (tab.value = 'Files')}>See which differ</LinkButton>
        </Banner>
      )}
      {table.neededKeys.length > 0 && (
        <Banner
          tone="caution"
          icon="lock"
          text={`Some ${table.files.some(({ unreadable }) => unreadable === 'encrypted') ? 'files' : 'columns'} are encrypted.`}
        >
          <LinkButton onClick={() => setAskingKeys(true)}>Enter keys</LinkButton>
        </Banner>
      )}
      {isAskingKeys && table.neededKeys.length > 0 && (
        <KeyDialog needed={table.neededKeys} onClose={() => setAskingKeys(false)} />
      )}
      {table.columns.some((column) => column.alternatives) && (
        <Banner tone="caution" icon="info" text="The schema is lost, so these names and types are guesses.">
          <LinkButton onClick={() => (panel.value = 'Guesses')}>Correct them</LinkButton>
        </Banner>
      )}
    </>
  )
}
