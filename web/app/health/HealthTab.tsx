import './health.css'
import type { FileInfo, RepairOptions, Report } from 'parquet-floorplan'
import { useLayoutEffect } from 'preact/hooks'
import { save } from '../export/save.ts'
import { ByteStrip } from '../layout/ByteStrip.tsx'
import { KINDS } from '../layout/regions.ts'
import { useSurvey } from '../layout/useSurvey.ts'
import { pickDonor, removeDonor } from '../source/Pickers.tsx'
import { isDamageFinding } from '../state/causes.ts'
import { check, checkProgress, findings, startCheck } from '../state/health.ts'
import { selectFile, showInLayout } from '../state/navigate.ts'
import { isDamaged, standing } from '../state/standing.ts'
import { useOpened, useTable } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { Button } from '../ui/Button.tsx'
import { derivedName } from '../ui/download.ts'
import { Section } from '../ui/facts.tsx'
import { formatBytes, plural } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
import { Legend } from '../ui/Legend.tsx'
import { sum } from '../ui/numbers.ts'
import { Await, ProgressBar } from '../ui/states.tsx'
import { Anatomy } from './Anatomy.tsx'
import { CopyReport } from './CopyReport.tsx'
import { Findings } from './Findings.tsx'
import { KeyPrompt } from './KeyPrompt.tsx'
import { Readings } from './Readings.tsx'
import { Survival } from './Survival.tsx'

const CHECKSUMS = {
  all: 'Every page has a checksum.',
  some: 'Only some pages have checksums: the others cannot be verified.',
  none: 'No page has a checksum, so a changed value that still decodes cannot be noticed.',
}

export function HealthTab() {
  const report = check.value?.report
  const { tone, icon } = standing.value
  const attempt = useOpened()
  const readings = attempt.table.findings.find((finding) => finding.readings && !finding.file)?.readings
  return (
    <div class="sheet">
      <div class="stack">
        <div class={`card verdict tone-${tone}`}>
          <Icon name={icon} />
          <div class="stack">{report ? <Verdict report={report} /> : <Unchecked />}</div>
        </div>
        {attempt.table.neededKeys.length > 0 && (
          <div class="card">
            <Section title="Keys">
              <KeyPrompt needed={attempt.table.neededKeys} />
            </Section>
          </div>
        )}
        {readings && (
          <div class="card">
            <Readings attempt={attempt} readings={readings} />
          </div>
        )}
        <div class="card">
          {report && <Anatomy parts={report.anatomy} />}
          {attempt.table.files.length > 0 && <Bytes />}
        </div>
        <div class="sheet-columns">
          <Findings findings={findings.value} isComplete={report !== undefined} />
          {!!report?.losses.length && <Survival report={report} />}
        </div>
      </div>
    </div>
  )
}

function Verdict({ report }: { report: Report }) {
  const { table, choice, settings } = useOpened()
  const lacksFooter = report.anatomy.some(({ part, state }) => part === 'footer' && state !== 'ok')
  const isRepairable = report.findings.length > 0 && report.rows.whole > 0
  const repair = (options: RepairOptions) => () =>
    save(derivedName(choice.name, 'repaired.parquet'), (call) => table.repair({ ...call, ...options }))
  const hasPartialRows = settings.salvage && report.rows.partial > 0
  const lostColumns = new Set(report.losses.map(({ column }) => column))
  const wholeColumns = [...table.columns.keys()].filter((column) => !lostColumns.has(column))
  const savePartial = () =>
    save(derivedName(choice.name, 'salvaged.csv'), (call) => table.export({ ...call, format: 'csv', partial: true }))
  return (
    <>
      <h2>{report.summary}</h2>
      <p class="muted">
        Checked {plural(report.pagesChecked, 'page')}. {CHECKSUMS[report.checksums]}
      </p>
      <div class="cluster">
        {isRepairable && (
          <Button primary={isDamaged.value} icon="download" onClick={repair({})}>
            Download repaired file
          </Button>
        )}
        {hasPartialRows && (
          <Button primary={!isRepairable} icon="download" onClick={repair({ partial: true })}>
            Download Parquet with partial rows
          </Button>
        )}
        {hasPartialRows && wholeColumns.length > 0 && (
          <Button icon="download" onClick={repair({ columns: wholeColumns })}>
            Download without the {plural(lostColumns.size, 'damaged column')}
          </Button>
        )}
        {hasPartialRows && (
          <Button icon="download" onClick={savePartial}>
            Download CSV with partial rows
          </Button>
        )}
        {lacksFooter && (
          <Button icon="file" onClick={pickDonor}>
            Add a healthy file with the same schema
          </Button>
        )}
        {settings.donor && <Button onClick={removeDonor}>Remove the healthy file</Button>}
        <CopyReport report={report} />
      </div>
      {settings.keys && (isRepairable || hasPartialRows) && <p class="muted">What you download is not encrypted.</p>}
    </>
  )
}

function Unchecked() {
  const { table, choice } = useOpened()
  const { cancel, error } = check.value ?? {}
  if (cancel)
    return (
      <>
        <h2>Checking every page…</h2>
        <div class="cluster">
          <ProgressBar label="Checking" progress={checkProgress.value} />
          <Button onClick={cancel}>Cancel</Button>
        </div>
      </>
    )
  const size = formatBytes(sum(table.files.map((file) => file.size)))
  return (
    <>
      <h2>{error ? 'The check could not finish.' : 'The pages have not been checked.'}</h2>
      <p class="muted">
        {error?.message ?? `A check decodes every page, and so ${choice.isRemote ? 'downloads' : 'reads'} all ${size}.`}
      </p>
      <div class="cluster">
        <Button primary onClick={() => startCheck(table)}>
          Check every page
        </Button>
      </div>
    </>
  )
}

/** In a folder, turns to the first file that has damage to draw. */
function useDamagedFile(files: FileInfo[]): void {
  const damaged = new Set(findings.value.filter(isDamageFinding).map(({ file }) => file))
  const first = files.findIndex(({ path, unreadable }) => !unreadable && damaged.has(path))
  useLayoutEffect(() => {
    if (first >= 0 && !damaged.has(files[inspectedFile.value]?.path)) selectFile(first)
  }, [first])
}

function Bytes() {
  const { files } = useTable()
  useDamagedFile(files)
  const answer = useSurvey()
  const kinds = (['chunk', 'footer', 'unaccounted'] as const).map((kind): [string, string] => [
    KINDS[kind].name,
    KINDS[kind].colour,
  ])
  const path = files.length > 1 && files[answer.value?.file ?? -1]?.path
  return (
    <Section title="Bytes" action={<Legend of={isDamaged.value ? [...kinds, ['Damaged', 'damage-fill']] : kinds} />}>
      {path && <p class="muted clip">{path}</p>}
      <Await answer={answer}>
        {(survey) => <ByteStrip survey={survey} onPick={(offset) => showInLayout({ bytes: [offset, offset + 1] })} />}
      </Await>
    </Section>
  )
}
