import './Notices.css'
import { Button } from '../ui/Button.tsx'
import { Icon } from '../ui/Icon.tsx'
import { dismiss, notices } from '../ui/notices.ts'
import { ProgressBar } from '../ui/states.tsx'

export function Notices() {
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {[...notices.value].map(([key, { text, isFailure, progress, action }]) => (
        <div key={key} class="notice">
          {isFailure && <Icon name="alert" />}
          <span>{text}</span>
          {progress && <ProgressBar label={text} progress={progress} />}
          {action && <Button onClick={action.run}>{action.label}</Button>}
          {!progress && <Button icon="close" label="Dismiss" onClick={() => dismiss(key)} />}
        </div>
      ))}
    </aside>
  )
}
