import type { LeafTotals, Overview } from 'parquet-floorplan'
import { boundText } from '../common/cellText.tsx'
import { fallbacksText } from '../common/encodings.tsx'
import { showInLayout, showProfile } from '../state/navigate.ts'
import { Button } from '../ui/Button.tsx'
import { Bars, Facts, Section } from '../ui/facts.tsx'
import { formatBytes, formatCount, formatRatio, formatShare } from '../ui/format.ts'
import { LongText } from '../ui/LongText.tsx'
import { BoundsChart } from './BoundsChart.tsx'
import type { Entry } from './outline.ts'
import { TypicalLookup } from './TypicalLookup.tsx'

export function NodeDetails({ entry, overview }: { entry: Entry; overview: Overview }) {
  const { node, totals } = entry
  const { leaf, physicalType, typeLength } = node
  return (
    <aside class="split-side" aria-label="Column details">
      <Section title={leaf === undefined ? 'Group' : `Leaf column ${leaf}`}>
        <div class="section-title">{node.path}</div>
        <Facts
          of={{
            Type: node.type,
            'Physical type': physicalType && physicalType + (typeLength ? `(${typeLength})` : ''),
            'Logical type': node.logicalType,
            'Converted type': node.convertedType,
            'In Arrow': node.arrowType,
            'In Spark': node.sparkType,
            CRS: node.crs && <LongText text={node.crs} />,
            Repetition: node.repetition,
            'Highest levels': `definition ${node.maxDefinitionLevel}, repetition ${node.maxRepetitionLevel}`,
            'Field id': node.fieldId?.toString(),
            'Sort order': node.columnOrder,
          }}
        />
        <div class="cluster">
          <Button onClick={() => showProfile(node.column)}>Profile its values</Button>
          {leaf !== undefined && <Button onClick={() => showInLayout({ leaf })}>Show in layout</Button>}
        </div>
      </Section>
      {node.metadata && (
        <Section title="Field metadata">
          <Facts
            of={Object.fromEntries(Object.entries(node.metadata).map(([key, text]) => [key, <LongText text={text} />]))}
          />
        </Section>
      )}
      {totals && <Totals totals={totals} />}
      {leaf !== undefined && overview.rowGroups.length > 1 && (
        <Section title="Min to max by row group">
          <BoundsChart leaf={leaf} overview={overview} />
          <TypicalLookup key={leaf} leaf={leaf} node={node} rowGroups={overview.rowGroups.length} />
        </Section>
      )}
    </aside>
  )
}

function Totals({ totals }: { totals: LeafTotals }) {
  const { plainSize, encodedSize, compressedSize, values, nulls } = totals
  const step = (label: string, amount: number, before?: number) => ({
    label: (
      <>
        {label} <span class="muted figure">{before !== undefined && formatRatio(before, amount)}</span>
      </>
    ),
    amount,
    figure: formatBytes(amount),
  })
  return (
    <>
      <Section title="What did the shrinking">
        <Bars
          items={[
            ...(plainSize === undefined ? [] : [step('Plain', plainSize)]),
            step('Encoded', encodedSize, plainSize),
            step('Compressed', compressedSize, encodedSize),
          ]}
        />
        <Facts
          of={{
            Encodings: totals.encodings.join(', '),
            Dictionary: fallbacksText(totals.fallbacks),
            Codec: totals.codecs.join(', '),
          }}
        />
      </Section>
      <Section title="Statistics">
        <Facts
          of={{
            Values: values,
            Nulls: nulls !== undefined && `${formatCount(nulls)} (${formatShare(nulls, values)})`,
            Min: boundText(totals.min),
            Max: boundText(totals.max),
          }}
        />
      </Section>
    </>
  )
}
