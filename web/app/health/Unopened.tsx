import './health.css'
import { diagnose, FloorplanError, type Source } from 'parquet-floorplan'
import { AddressForm } from '../source/AddressForm.tsx'
import { fromMember, fromUrl, membersOf, pathOf, type TypedAddress } from '../source/choices.ts'
import { pickDonor, pickFiles, reloadChoice, removeDonor } from '../source/Pickers.tsx'
import { isDamage } from '../state/causes.ts'
import { type Attempt, type Choice, openChoice, reload } from '../state/document.ts'
import { Button } from '../ui/Button.tsx'
import { Section } from '../ui/facts.tsx'
import { formatBytes, formatOffsets } from '../ui/format.ts'
import { Icon } from '../ui/Icon.tsx'
import { ListTable } from '../ui/ListTable.tsx'
import { useAsync } from '../ui/useAsync.ts'
import { Anatomy } from './Anatomy.tsx'
import { ColumnCount } from './ColumnCount.tsx'
import { CopyReport } from './CopyReport.tsx'
import { KeyPrompt } from './KeyPrompt.tsx'
import { Readings } from './Readings.tsx'

const TITLES: Partial<Record<FloorplanError['code'], string>> = {
  empty: 'There is nothing to read',
  'not-parquet': 'This is not a Parquet file',
  encrypted: 'This file is encrypted',
  'table-format': 'This folder is a table, not a set of files',
  io: 'This file could not be read',
  truncated: 'This file is cut off',
  'too-large': 'This file passes a limit',
  unsupported: 'This file uses a feature that is not built',
}

/** Why there are no rows to show, and what might get some. */
export function Unopened({ attempt, error }: { attempt: Attempt; error: Error }) {
  const { choice, source, settings } = attempt
  const { code, finding, neededKeys } = error instanceof FloorplanError ? error : ({} as Partial<FloorplanError>)
  const isBroken = isDamage(code) && code !== 'empty' && code !== 'not-parquet'
  const { value: report } = useAsync(
    (signal) => (isBroken && source && !choice.isRemote ? diagnose(source, { ...settings, signal }) : undefined),
    [error],
  )
  return (
    <div class="unopened graph-paper">
      <div class="card">
        <div class={`verdict tone-${isBroken ? 'damage' : 'caution'}`}>
          <Icon name={code === 'encrypted' ? 'lock' : 'alert'} />
          <div class="stack">
            <div class="stack" role="alert">
              <h2>{(code && TITLES[code]) ?? (isBroken ? 'This file is damaged' : 'This could not be opened')}</h2>
              <p>{neededKeys?.length ? 'Nothing in it can be read without the following.' : error.message}</p>
            </div>
            {finding?.start !== undefined && (
              <p class="muted figure">
                At {(finding.end ?? 0) > finding.start + 1 ? 'bytes' : 'byte'}{' '}
                {formatOffsets([finding.start, finding.end ?? finding.start])}.
              </p>
            )}
            {finding?.advice && !neededKeys?.length && !error.message.includes(finding.advice) && (
              <p class="finding-advice">{finding.advice}</p>
            )}
            {choice.typed && !isBroken && !neededKeys?.length && <Retry choice={choice} typed={choice.typed} />}
            {neededKeys?.length ? (
              <KeyPrompt needed={neededKeys} />
            ) : (
              <div class="cluster">
                {(code === 'truncated' || code === 'footer-damaged') && (
                  <Button primary icon="file" onClick={pickDonor}>
                    Add a healthy file with the same schema
                  </Button>
                )}
                {code === 'io' && !choice.typed && (
                  <Button primary onClick={() => reloadChoice(choice)}>
                    Retry
                  </Button>
                )}
                {settings.donor && <Button onClick={removeDonor}>Remove the healthy file</Button>}
                {report && <CopyReport report={report} />}
                <Button icon="folder" onClick={pickFiles}>
                  Open another file
                </Button>
              </div>
            )}
          </div>
        </div>
        {finding?.readings && !finding.file && <Readings attempt={attempt} readings={finding.readings} />}
        {!settings.donor && (finding?.readings ?? settings.columnCount ?? settings.reading) !== undefined && (
          <Section title="Or say how many columns it has">
            <ColumnCount count={settings.columnCount} />
          </Section>
        )}
        {report && <Anatomy parts={report.anatomy} />}
        {code === 'table-format' && source && <Members folder={choice} source={source} />}
      </div>
    </div>
  )
}

/** The same address keeps its view and its place in the history. A corrected one is another file. */
function Retry({ choice, typed }: { choice: Choice; typed: TypedAddress }) {
  const retry = (next: TypedAddress) =>
    next.url === typed.url ? reload({ ...fromUrl(next), parent: choice.parent }) : openChoice(fromUrl(next))
  return <AddressForm key={typed.url} initial={typed} action="Retry" isExpanded onSubmit={retry} />
}

function Members({ folder, source }: { folder: Choice; source: Source }) {
  const files = membersOf(source).filter((file) => pathOf(file).endsWith('.parquet'))
  if (files.length === 0) return null
  return (
    <Section title="Its Parquet files, to open one at a time">
      <ListTable
        label="Files"
        items={files}
        onSelect={(file) => openChoice(fromMember(folder, pathOf(file)))}
        columns={[
          { title: 'File', width: 240, cell: pathOf },
          { title: 'Size', width: 64, isFigure: true, cell: ({ size }) => formatBytes(size) },
        ]}
      />
    </Section>
  )
}
