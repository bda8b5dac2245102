import './Legend.css'

/** Names and their colour tokens. */
export type Key = [name: string, colour: string][]

export function Swatch({ colour }: { colour: string }) {
  return <span class="swatch" style={{ background: `var(--${colour})` }} />
}

export function Legend({ of }: { of: Key }) {
  return (
    <ul class="legend" aria-label="Colours">
      {of.map(([name, colour]) => (
        <li key={name}>
          <Swatch colour={colour} />
          {name}
        </li>
      ))}
    </ul>
  )
}
