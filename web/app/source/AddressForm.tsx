import './AddressForm.css'
import { useState } from 'preact/hooks'
import { Button } from '../ui/Button.tsx'
import { onSubmitted } from '../ui/fields.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Icon } from '../ui/Icon.tsx'
import { addressIfValid, type TypedAddress } from './choices.ts'
import { setToken, tokenFor } from './tokens.ts'

interface Props {
  initial?: TypedAddress
  /** The button's text. */
  action: string
  /** Shows the token and the endpoint from the start. */
  isExpanded?: boolean
  onSubmit: (typed: TypedAddress) => void
}

const VERBATIM = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const

/** An address, and what it may take to be let in there. */
export function AddressForm({ initial, action, isExpanded, onSubmit }: Props) {
  const [url, setUrl] = useState(initial?.url ?? '')
  const [endpoint, setEndpoint] = useState(initial?.endpoint ?? '')
  const takesEndpoint = /^\s*(s3a?|hf):/i.test(url)
  const typed = { url: url.trim(), endpoint: (takesEndpoint && endpoint.trim()) || undefined }
  const origin = addressIfValid(typed)?.origin
  return (
    <form class="address-form" onSubmit={onSubmitted(() => onSubmit(typed))}>
      <label class="field">
        <Icon name="link" />
        <input
          required
          inputMode="url"
          autocapitalize="off"
          spellcheck={false}
          aria-label="Address of a Parquet file"
          placeholder="https://…, s3://… or hf://datasets/…"
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
      </label>
      <Button primary={initial !== undefined}>{action}</Button>
      {(origin ?? takesEndpoint) && (
        <Fold summary={takesEndpoint ? 'Endpoint and token' : 'Token'} startsOpen={isExpanded}>
          {() => (
            <>
              {takesEndpoint && <EndpointField value={endpoint} onChange={setEndpoint} />}
              {origin && <TokenField origin={origin} />}
            </>
          )}
        </Fold>
      )}
    </form>
  )
}

function EndpointField({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  return (
    <label>
      Endpoint
      <input
        class="field"
        inputMode="url"
        placeholder="Only for R2, MinIO, a mirror and the like"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...VERBATIM}
      />
    </label>
  )
}

/** It shows the token of the address's own origin, so changing the host never carries a token along. */
function TokenField({ origin }: { origin: string }) {
  return (
    <label>
      Bearer token for {new URL(origin).host}
      {/* Not a password field, which a browser would offer to store. */}
      <input
        class="field secret"
        placeholder="Kept in this tab's memory only"
        value={tokenFor(origin)}
        onInput={(event) => setToken(origin, event.currentTarget.value)}
        {...VERBATIM}
      />
    </label>
  )
}
