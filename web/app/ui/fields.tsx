import type { ComponentChildren, TargetedSubmitEvent } from 'preact'
import { Icon } from './Icon.tsx'
import { parseWhole } from './numbers.ts'

/** A submit handler for a form that never leaves the page. */
export const onSubmitted = (run: (form: HTMLFormElement) => void) => (event: TargetedSubmitEvent<HTMLFormElement>) => {
  event.preventDefault()
  run(event.currentTarget)
}

interface FieldProps<T> {
  label: string
  value: T
  onChange: (value: T) => void
}

export function SearchField({ label, value, onChange }: FieldProps<string>) {
  return (
    <label class="field">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  )
}

export function Select<T extends string | number>(props: FieldProps<T> & { options: readonly T[] }) {
  const { label, options, value, onChange } = props
  return (
    <select aria-label={label} onChange={(event) => onChange(options[event.currentTarget.selectedIndex] ?? value)}>
      {options.map((option) => (
        <option key={option} selected={option === value}>
          {option}
        </option>
      ))}
    </select>
  )
}

export function Checkbox({
  value,
  onChange,
  children,
}: Omit<FieldProps<boolean>, 'label'> & { children: ComponentChildren }) {
  return (
    <label class="choice">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  )
}

interface GoToProps {
  label: string
  least: number
  most: number
  parse?: (text: string) => number | undefined
  onGo: (number: number) => void
}

export function GoTo({ label, least, most, parse = parseWhole, onGo }: GoToProps) {
  const go = (input: HTMLInputElement) => {
    const number = parse(input.value)
    if (number !== undefined && number >= least && number <= most) {
      input.value = ''
      onGo(number)
    } else {
      input.setCustomValidity(`Type a number from ${least} to ${most}.`)
      input.reportValidity()
    }
  }
  return (
    <input
      class="field"
      size={11}
      aria-label={label}
      aria-keyshortcuts="g"
      placeholder={label}
      enterkeyhint="go"
      onInput={(event) => event.currentTarget.setCustomValidity('')}
      onKeyDown={(event) => event.key === 'Enter' && go(event.currentTarget)}
    />
  )
}
