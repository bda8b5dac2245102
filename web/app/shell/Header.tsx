import './Header.css'
import { useContext } from 'preact/hooks'
import { CompareButton } from '../compare/CompareButton.tsx'
import { linkToView } from '../source/link.ts'
import { pickFiles, reloadChoice } from '../source/Pickers.tsx'
import { choice, closeDocument, openChoice } from '../state/document.ts'
import { OpenedContext } from '../state/table.ts'
import { Button } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { switchTheme, theme } from '../ui/theme.ts'
import { HealthBadge } from './HealthBadge.tsx'
import { Shortcuts } from './Shortcuts.tsx'
import { TitleBlock } from './TitleBlock.tsx'

export function Header() {
  const chosen = choice.value
  const parent = chosen?.parent
  const isOpen = useContext(OpenedContext) !== undefined
  return (
    <header class="header">
      <button class="brand" aria-label="Floorplan: start screen" onClick={closeDocument}>
        <img src="icon.svg" alt="" width={24} height={24} />
        {!chosen && 'Floorplan'}
      </button>
      {chosen && (
        <div class="file-name">
          {parent && <Button icon="previous" label={`Back to ${parent.name}`} onClick={() => openChoice(parent)} />}
          <h1 class="clip" title={chosen.name}>
            {chosen.name}
          </h1>
          {isOpen && <HealthBadge />}
        </div>
      )}
      {isOpen && <TitleBlock />}
      <div class="header-actions">
        {isOpen && <CompareButton />}
        {chosen?.link && (
          <Button
            icon="link"
            label="Copy link to this view"
            onClick={() => copy(location.origin + linkToView(), () => 'the link')}
          />
        )}
        {chosen && <Button icon="reload" label="Reload the file" onClick={() => reloadChoice(chosen)} />}
        <Button icon="folder" label="Open a file" shortcut="o" onClick={pickFiles} />
        <Button
          icon="theme"
          label={`Use the ${theme.value === 'dark' ? 'light' : 'dark'} theme`}
          onClick={switchTheme}
        />
        <Shortcuts />
      </div>
    </header>
  )
}
