import type { ComponentChildren, TargetedMouseEvent } from 'preact'
import { Icon, type IconName } from './Icon.tsx'

interface Props {
  icon?: IconName
  /** Names a button that shows only its icon. */
  label?: string
  /** The key that presses it from anywhere on the page. */
  shortcut?: string
  primary?: boolean
  pressed?: boolean
  disabled?: boolean
  /** Without it, the button submits its form. */
  onClick?: (event: TargetedMouseEvent<HTMLButtonElement>) => void
  children?: ComponentChildren
}

export function Button({ icon, label, shortcut, primary, pressed, disabled, onClick, children }: Props) {
  return (
    <button
      type={onClick || disabled ? 'button' : 'submit'}
      class={`button ${primary ? 'primary' : children ? '' : 'quiet'}`}
      aria-label={label}
      title={label && shortcut ? `${label} (${shortcut})` : label}
      aria-keyshortcuts={shortcut}
      aria-pressed={pressed}
      // A button that is truly disabled would drop the focus, as Last page would once it had been pressed.
      aria-disabled={disabled || undefined}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  )
}

export function LinkButton({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="link" onClick={onClick}>
      {children}
    </button>
  )
}

interface SegmentsProps<T> {
  label: string
  options: readonly T[]
  value: T
  onChange: (value: T) => void
}

export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <Button key={option} pressed={option === value} onClick={() => onChange(option)}>
          {option}
        </Button>
      ))}
    </div>
  )
}
