import './Start.css'
import { AddressForm } from '../source/AddressForm.tsx'
import { fromSample, fromUrl } from '../source/choices.ts'
import { pickFiles, pickFolder } from '../source/Pickers.tsx'
import { openChoice } from '../state/document.ts'
import { Button } from '../ui/Button.tsx'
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
        <AddressForm action="Open URL" onSubmit={(typed) => openChoice(fromUrl(typed))} />
        <Samples />
      </div>
    </div>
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
