import './DropZone.css'
import { useLayoutEffect, useState } from 'preact/hooks'
import { openChoice } from '../state/document.ts'
import { fromDrop } from './drop.ts'

/** Makes the whole page a drop target, on every screen. */
export function DropZone() {
  const [isOver, setOver] = useState(false)

  useLayoutEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setOver(event.type === 'dragover')
      const dropped = event.type === 'drop' && fromDrop(event.dataTransfer)
      if (dropped) openChoice(dropped)
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag)
  }, [])

  return isOver ? <div class="drop-zone">Drop to open</div> : null
}
