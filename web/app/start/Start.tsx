import './Start.css'
import { useState } from 'preact/hooks'
import { fromSample, fromUrl } from '../source/choices.ts'
import { pickFiles, pickFolder } from '../source/Pickers.tsx'
import { openChoice } from '../state/document.ts'
import { Button } from '../ui/Button.tsx'
import { onSubmitted } from '../ui/fields.tsx'
import { Icon } from '../ui/Icon.tsx'
import { Drawing } from './Drawing.tsx'
import { SAMPLES } from './samples.ts'

export function Start() {
  return (
    <div class="start graph-paper">
      <div class="start-sheet">
        <div>
          <h1>See inside a Parquet file</h1>
          <p class="start-promise">Its rows, where its bytes go, and what broke. Nothing leaves this machine.</p>
        </div>
        <div class="drop-target">
          <Drawing />
          <div class="drop-room">
            <strong>Drop a file or a folder</strong>
            <div class="cluster">
              <Button primary onClick={pickFiles}>
                Choose files
              </Button>
              <Button onClick={pickFolder}>Choose a folder</Button>
            </div>
          </div>
        </div>
        <UrlForm />
        <Samples />
      </div>
    </div>
  )
}

function UrlForm() {
  const [url, setUrl] = useState('')
  return (
    <form class="start-url" onSubmit={onSubmitted(() => openChoice(fromUrl(url.trim())))}>
      <label class="field">
        <Icon name="link" />
        <input
          type="url"
          required
          aria-label="Address of a Parquet file"
          placeholder="https://example.com/data.parquet"
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
      </label>
      <Button>Open URL</Button>
    </form>
  )
}

function Samples() {
  return (
    <div class="samples">
      {Object.entries(SAMPLES).map(([kind, samples]) => (
        <section key={kind}>
          <h2 class="caption">{kind} samples</h2>
          {Object.entries(samples).map(([name, description]) => (
            <button key={name} class="card" onClick={() => openChoice(fromSample(name))}>
              <span class="link">{name}.parquet</span> <span class="muted">{description}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  )
}
