import './QueryTab.css'
import { useMemo } from 'preact/hooks'
import { showGroupRows } from '../data/actions.ts'
import { Browser } from '../data/DataTab.tsx'
import { codeOf } from '../state/causes.ts'
import { openedResult } from '../state/query.ts'
import { OpenedContext, useOpened, useRead } from '../state/table.ts'
import { askedQuery, summarising, viewSignal } from '../state/view.ts'
import { Button, LinkButton, Segments } from '../ui/Button.tsx'
import { copy } from '../ui/clipboard.ts'
import { formatBytes, plural } from '../ui/format.ts'
import { lazy } from '../ui/lazy.tsx'
import { openMenu } from '../ui/Menu.tsx'
import { below } from '../ui/point.ts'
import { Empty, Failed, ProgressBar } from '../ui/states.tsx'
import { pause } from '../ui/useAsync.ts'
import { Editor } from './Editor.tsx'
import { completing } from './language.ts'
import { ask, draft, earlierQueries, type Run, run, runProgress } from './run.ts'
import { type Starter, startersFor } from './starters.ts'
import { SummariseDialog } from './summarise/SummariseDialog.tsx'
import { sqlOf, type Summary } from './summarise/summary.ts'
import { useGroupRows } from './summarise/useGroupRows.ts'

const Chart = lazy(async () => (await import('./chart/Chart.tsx')).Chart)

/** A mistake is marked once the typing has stopped for this long. */
const TYPING_PAUSE_MS = 700
const VIEWS = ['Table', 'Chart'] as const

const resultView = viewSignal<(typeof VIEWS)[number]>('Table')
/** Those that Summarise has written, the newest first. */
const summaries = viewSignal<Summary[]>([])

export function QueryTab() {
  const { table } = useOpened()
  const starters = useMemo(() => startersFor(table.columns), [table])
  const text = draft.value ?? askedQuery.value?.sql ?? starters[0]?.sql ?? ''
  const { value: functions } = useRead(() => table.functions(), [])
  const complete = useMemo(() => completing(table.columns, functions ?? []), [table, functions])
  const { error } = useRead(
    (_, signal) => pause(TYPING_PAUSE_MS, signal).then(() => table.validateSelect(text)),
    [text],
  )
  const failure = run.value?.state === 'failed' && run.value.sql === text ? run.value.error : undefined
  useGroupRows([...summaries.value, ...starters.flatMap(({ summary }) => summary ?? [])])

  const runSummary = (summary: Summary) => {
    summarising.value = undefined
    summaries.value = [summary, ...summaries.value]
    ask(sqlOf(summary))
  }
  return (
    <>
      <Editor
        text={text}
        mistake={failure ?? error}
        complete={complete}
        onChange={(typed) => (draft.value = typed)}
        onRun={ask}
      />
      <Controls text={text} starters={starters} />
      {run.value ? <Outcome last={run.value} /> : <Starters starters={starters} />}
      {summarising.value && (
        <SummariseDialog
          column={summarising.value.column}
          last={summaries.value[0]}
          onRun={runSummary}
          onClose={() => (summarising.value = undefined)}
        />
      )}
    </>
  )
}

function useCopyForDuckDb(): (sql: string) => void {
  const { table, choice } = useOpened()
  return (sql) => {
    const rows = table.sql({ from: choice.link?.[0] === 'url' ? choice.link[1] : undefined })
    const script = rows.then((view) => `SET TimeZone = 'UTC';\nCREATE OR REPLACE VIEW data AS\n${view}\n\n${sql}`)
    copy(script, () => 'the query for DuckDB')
  }
}

function Controls({ text, starters }: { text: string; starters: Starter[] }) {
  const copyForDuckDb = useCopyForDuckDb()
  const openQueries = (button: HTMLElement) =>
    openMenu('Queries', below(button), [
      earlierQueries.value.map((sql) => ({ label: sql.replace(/\s+/g, ' '), run: () => ask(sql) })),
      starters.map(({ title, sql }) => ({ label: title, run: () => ask(sql) })),
    ])
  return (
    <div class="toolbar query-controls">
      <Button primary icon="run" onClick={() => ask(text)}>
        Run <kbd class="wide-only">Ctrl+Enter</kbd>
      </Button>
      <Button icon="sum" onClick={() => (summarising.value = {})}>
        Summarise
      </Button>
      <Button icon="earlier" onClick={(event) => openQueries(event.currentTarget)}>
        <span class="wide-only">Queries</span>
      </Button>
      <Button icon="copy" onClick={() => copyForDuckDb(text)}>
        <span class="wide-only">Copy for DuckDB</span>
      </Button>
      <div class="query-status figure" role="status">
        {run.value?.state === 'done' && <Figures {...run.value} />}
        {showGroupRows.value && <LinkButton onClick={showGroupRows.value}>Show this group's rows</LinkButton>}
      </div>
      {run.value?.state === 'done' && (
        <Segments
          label="Show the result as"
          options={VIEWS}
          value={resultView.value}
          onChange={(view) => (resultView.value = view)}
        />
      )}
    </div>
  )
}

function Figures({ result, milliseconds }: Run & { state: 'done' }) {
  const time = milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`
  return (
    <>
      <span class="muted">
        {plural(result.rowCount, 'row')} in {time}, {formatBytes(result.bytesScanned)} read
      </span>
      {result.dropped > 0 && (
        <span class="tag tone-damage">{plural(result.dropped, 'row')} with a lost or locked cell left out</span>
      )}
    </>
  )
}

function Outcome({ last }: { last: Run }) {
  const copyForDuckDb = useCopyForDuckDb()
  switch (last.state) {
    case 'running':
      return (
        <div class="state loading">
          <strong>Running the query</strong>
          <ProgressBar label="Running" progress={runProgress.value} />
          <Button onClick={last.cancel}>Cancel</Button>
        </div>
      )
    case 'cancelled':
      return (
        <Empty title="The query was cancelled.">
          <Button onClick={() => ask(last.sql)}>Run again</Button>
        </Empty>
      )
    case 'failed':
      return (
        <div class={codeOf(last.error) === 'bad-query' ? 'split-main query-mistake' : 'split-main'}>
          <Failed error={last.error}>
            {last.error.message.includes('DuckDB') && (
              <Button icon="copy" onClick={() => copyForDuckDb(last.sql)}>
                Copy the query for DuckDB
              </Button>
            )}
          </Failed>
        </div>
      )
    case 'done':
      return (
        <OpenedContext.Provider value={openedResult.value}>
          {openedResult.value && (resultView.value === 'Table' ? <Browser /> : <Chart />)}
        </OpenedContext.Provider>
      )
  }
}

function Starters({ starters }: { starters: Starter[] }) {
  return (
    <div class="sheet starters">
      <h2 class="caption">Or start from one of these</h2>
      <ul>
        {starters.map(({ title, sql }) => (
          <li key={title}>
            <button class="card" onClick={() => ask(sql)}>
              <strong class="clip">{title}</strong>
              <code class="muted">{sql}</code>
            </button>
          </li>
        ))}
      </ul>
    </div>
  )
}
