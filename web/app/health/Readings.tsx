import './health.css'
import { open, type OpenOptions, type PreviewCell, type Reading, type Source } from 'parquet-floorplan'
import { type Attempt, reopen } from '../state/document.ts'
import { Button } from '../ui/Button.tsx'
import { Section } from '../ui/facts.tsx'
import { Await } from '../ui/states.tsx'
import { useAsync } from '../ui/useAsync.ts'

const SHOWN_ROWS = 4
const SHOWN_COLUMNS = 12

async function firstRows(source: Source, options: OpenOptions) {
  const table = await open(source, { ...options, salvage: true, guesses: undefined })
  try {
    const columns = table.columns.slice(0, SHOWN_COLUMNS)
    const query = { columns: [...columns.keys()], limit: SHOWN_ROWS, preview: 40, signal: options.signal }
    return { columns, rows: (await table.window(query)).rows }
  } finally {
    table.close()
  }
}

function Value({ cell }: { cell: PreviewCell }) {
  if (typeof cell === 'string') return <td>{cell}</td>
  return <td class="muted">{cell === null ? 'null' : 'lost' in cell ? 'lost' : `${cell.preview}…`}</td>
}

function Choice({ attempt, position, description }: { attempt: Attempt; position: number; description: string }) {
  const { source, settings } = attempt
  const answer = useAsync(
    (signal) => (source ? firstRows(source, { ...settings, reading: position, signal }) : undefined),
    [source, settings.donor, settings.columnCount, position],
  )
  const isChosen = settings.reading === position
  return (
    <li class="reading stack">
      <div class="cluster">
        <p>{description}</p>
        <Button disabled={isChosen} onClick={() => reopen({ salvage: true, reading: position, guesses: undefined })}>
          {isChosen ? 'Chosen' : `Use reading ${position + 1}`}
        </Button>
      </div>
      <Await answer={answer}>
        {({ columns, rows }) => (
          <div class="reading-rows" tabIndex={0} role="group" aria-label={`First rows of reading ${position + 1}`}>
            <table class="mono">
              <thead>
                <tr>
                  {columns.map(({ name, type }) => (
                    <th key={name}>
                      {name} <span class="muted">{type}</span>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row, r) => (
                  <tr key={r}>
                    {row.map((cell, c) => (
                      <Value key={c} cell={cell} />
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </Await>
    </li>
  )
}

/** The first rows of each way to read a file without a footer, to choose from. */
export function Readings({ attempt, readings }: { attempt: Attempt; readings: Reading[] }) {
  return (
    <Section title="Ways to read it, the likeliest first">
      <ol class="stack">
        {readings.map(({ description }, position) => (
          <Choice key={position} attempt={attempt} position={position} description={description} />
        ))}
      </ol>
    </Section>
  )
}
