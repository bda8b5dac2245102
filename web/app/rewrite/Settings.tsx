import type { Column, ColumnRef, RewriteOptions } from 'parquet-floorplan'
import { Checkbox, Select } from '../ui/fields.tsx'
import { NamePicker } from '../ui/NamePicker.tsx'

const CODECS = ['zstd', 'snappy', 'gzip', 'lz4_raw', 'none'] as const
const LEVELS: Record<string, { usual: number; most: number } | undefined> = {
  zstd: { usual: 3, most: 22 },
  gzip: { usual: 6, most: 12 },
}

const isName = (column: ColumnRef) => typeof column === 'string'

interface WholeProps {
  label: string
  placeholder: string
  most?: number
  value?: number
  onChange: (value?: number) => void
}

function WholeField({ label, placeholder, most, value, onChange }: WholeProps) {
  return (
    <input
      class="field"
      type="number"
      min={1}
      max={most}
      aria-label={label}
      placeholder={placeholder}
      value={value ?? ''}
      onInput={({ currentTarget }) => onChange(currentTarget.value === '' ? undefined : currentTarget.valueAsNumber)}
    />
  )
}

interface Props {
  columns: Column[]
  options: RewriteOptions
  onChange: (options: RewriteOptions) => void
}

/** It names columns by their names, and so must the options that it starts with. */
export function Settings({ columns, options, onChange }: Props) {
  const { codec = 'zstd', level, rowGroupRows, sort = [], bloom = [], encodings } = options
  const change = (changes: RewriteOptions) => onChange({ ...options, ...changes })
  const levels = LEVELS[codec]
  const descending = sort.some((key) => key.descending)
  const sorted = sort.map(({ column }) => column).filter(isName)
  const sortBy = (names: string[], descending: boolean) =>
    change({ sort: names.map((column) => ({ column, descending })) })
  return (
    <div class="settings rewrite-settings">
      <span>Codec</span>
      <div class="cluster">
        <Select
          label="Codec"
          options={CODECS}
          value={codec}
          onChange={(codec) => change({ codec, level: undefined })}
        />
        {levels && (
          <WholeField
            label="Level"
            placeholder={`Level ${levels.usual}`}
            most={levels.most}
            value={level}
            onChange={(level) => change({ level })}
          />
        )}
      </div>
      <span>Rows in a group</span>
      <WholeField
        label="Rows in a group"
        placeholder="By their width"
        value={rowGroupRows}
        onChange={(rowGroupRows) => change({ rowGroupRows })}
      />
      <span>Sort by</span>
      <div class="cluster">
        <NamePicker
          label="Add a column to sort by"
          names={columns.map(({ name }) => name)}
          value={sorted}
          onChange={(names) => sortBy(names, descending)}
        />
        {sorted.length > 0 && (
          <Checkbox value={descending} onChange={(descending) => sortBy(sorted, descending)}>
            Descending
          </Checkbox>
        )}
      </div>
      <span>Bloom filters</span>
      <NamePicker
        label="Add a Bloom filter"
        names={columns.filter(({ kind }) => kind !== 'boolean').map(({ name }) => name)}
        value={bloom.filter(isName)}
        onChange={(bloom) => change({ bloom })}
      />
      <span>Old readers</span>
      <Checkbox
        value={encodings === 'basic'}
        onChange={(isBasic) => change({ encodings: isBasic ? 'basic' : undefined })}
      >
        Only PLAIN and dictionaries
      </Checkbox>
    </div>
  )
}
