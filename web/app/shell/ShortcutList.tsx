import '../ui/facts.css'
import { Dialog } from '../ui/Dialog.tsx'

const SHORTCUTS = {
  Anywhere: { '1 … 8': 'Switch tab', o: 'Open a file', '?': 'This list' },
  Data: {
    '/ f g': 'Search, filter, go to row',
    '[ ]': 'Previous and next page',
    'c e i': 'Columns, export, details',
    '← ↑ → ↓': 'Move; with Shift, select',
    'Home End': 'First and last column; with Ctrl, row',
    Enter: 'Show the cell; on a header, sort (Shift adds)',
    m: 'Menu of the cell or header',
    '+ -': 'Widen or narrow the column',
    '< >': 'Move the column',
    'j k': 'Next and previous row, in the Row view',
    'Ctrl+C Ctrl+A': 'Copy cells, select the page',
    Esc: 'Back to the table; close the details',
  },
  Query: { 'Ctrl+Enter': 'Run the query', 'Ctrl+Space': 'Complete a name' },
  Layout: {
    '← ↑ → ↓': 'Pan the plan, move in the grid or the bytes',
    '+ - 0': 'Zoom in, out, to fit',
    g: 'Go to offset',
  },
}

export function ShortcutList({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
        <section key={place}>
          <h3 class="caption">{place}</h3>
          <dl class="facts">
            {Object.entries(shortcuts).map(([keys, action]) => (
              <div key={keys}>
                <dt class="cluster">
                  {keys.split(' ').map((key) => (key === '…' ? key : <kbd key={key}>{key}</kbd>))}
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  )
}
