import type { Overview } from 'parquet-floorplan'
import { useState } from 'preact/hooks'
import { KeptForFile } from '../common/KeptForFile.tsx'
import { showInLayout } from '../state/navigate.ts'
import { useOverview } from '../state/structure.ts'
import { useTable } from '../state/table.ts'
import { inspectedFile } from '../state/view.ts'
import { Button, LinkButton } from '../ui/Button.tsx'
import { derivedName, download } from '../ui/download.ts'
import { Facts, Section, Stepper } from '../ui/facts.tsx'
import { formatBytes, formatOffsets, formatShare, plural } from '../ui/format.ts'
import { Keeping, useKept } from '../ui/kept.tsx'
import { reportFailure } from '../ui/notices.ts'
import { Await } from '../ui/states.tsx'
import { FooterTree } from './FooterTree.tsx'
import { KeyValue } from './KeyValue.tsx'

const KEYS_SHOWN = 25

export function MetadataTab() {
  return (
    <Await answer={useOverview()}>
      {(overview) => (
        <div class="sheet">
          <KeptForFile tab="Metadata">
            <div class="sheet-columns">
              <div class="stack">
                <About overview={overview} />
                <KeyValues overview={overview} />
              </div>
              <Footer overview={overview} />
            </div>
          </KeptForFile>
        </div>
      )}
    </Await>
  )
}

function sortOrder({ rowGroups }: Overview): string {
  const spell = ({ sortedBy }: Overview['rowGroups'][number]) =>
    sortedBy
      .map(
        ({ column, descending, nullsFirst }) =>
          `${column} ${descending ? 'descending' : 'ascending'}, nulls ${nullsFirst ? 'first' : 'last'}`,
      )
      .join('; ')
  const [order, ...others] = new Set(rowGroups.map(spell))
  return others.length > 0 ? 'Differs between row groups' : order || 'Not recorded'
}

function About({ overview }: { overview: Overview }) {
  const { writer, formatVersion, size, footer, encryption } = overview
  return (
    <div class="card">
      <Section title="File">
        <Facts
          of={{
            Writer: writer ?? 'Not recorded',
            'Format version': formatVersion,
            Size: plural(size, 'byte'),
            'Sorted by': sortOrder(overview),
            Encryption: encryption
              ? `${encryption.algorithm}, with ${encryption.footerEncrypted ? 'an encrypted' : 'a plaintext'} footer`
              : 'None',
            Footer: footer && (
              <>
                {formatBytes(footer.end - footer.start)} ({formatShare(footer.end - footer.start, size)} of the file),
                at{' '}
                <LinkButton onClick={() => showInLayout({ bytes: [footer.start, footer.end] })}>
                  {formatOffsets([footer.start, footer.end])}
                </LinkButton>
              </>
            ),
          }}
        />
      </Section>
    </div>
  )
}

function KeyValues({ overview }: { overview: Overview }) {
  const [offset, setOffset] = useKept('keys', 0)
  const { keyValue } = overview
  return (
    <div class="card">
      <Section
        title="Key-value metadata"
        action={<Stepper noun="keys" offset={offset} size={KEYS_SHOWN} total={keyValue.length} onChange={setOffset} />}
      >
        {keyValue.length === 0 && <p class="muted">The writer left none.</p>}
      </Section>
      {keyValue.slice(offset, offset + KEYS_SHOWN).map(({ key, value }, i) => (
        <Keeping key={offset + i} id={`key ${offset + i}`}>
          <KeyValue name={key} value={value} overview={overview} />
        </Keeping>
      ))}
    </div>
  )
}

function Footer({ overview }: { overview: Overview }) {
  const table = useTable()
  const file = inspectedFile.value
  const [isSaving, setSaving] = useState(false)
  const save = () => {
    setSaving(true)
    table
      .footerJson({ file })
      .then((json) => download(new Blob([json]), derivedName(table.files[file]?.path ?? '', 'footer.json')))
      .catch(reportFailure)
      .finally(() => setSaving(false))
  }
  const action = (
    <Button icon="download" disabled={isSaving} onClick={save}>
      Download as JSON
    </Button>
  )
  return (
    <div class="card">
      <Section title="Footer" action={overview.footer && action}>
        {overview.footer ? (
          <FooterTree />
        ) : (
          <p class="muted">The footer is lost. What the tabs show was rebuilt from the pages.</p>
        )}
      </Section>
    </div>
  )
}
