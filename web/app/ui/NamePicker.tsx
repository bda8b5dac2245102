import './NamePicker.css'
import { Icon } from './Icon.tsx'

interface Props {
  /** Names the list that adds one. */
  label: string
  names: string[]
  value: string[]
  onChange: (value: string[]) => void
}

/** Picks a few of many names. */
export function NamePicker({ label, names, value, onChange }: Props) {
  const others = [...new Set(names)].filter((name) => !value.includes(name))
  const add = (list: HTMLSelectElement) => {
    onChange([...value, ...others.slice(list.selectedIndex - 1, list.selectedIndex)])
    list.selectedIndex = 0
  }
  return (
    <div class="cluster name-picker">
      {value.map((name) => (
        <button
          key={name}
          type="button"
          class="tag"
          aria-label={`Remove ${name}`}
          onClick={() => onChange(value.filter((other) => other !== name))}
        >
          <span class="clip">{name}</span>
          <Icon name="close" />
        </button>
      ))}
      <select aria-label={label} onChange={(event) => add(event.currentTarget)}>
        <option>Add a column…</option>
        {others.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  )
}
