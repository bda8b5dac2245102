import type { Column } from 'parquet-floorplan'
import { useLayoutEffect, useMemo } from 'preact/hooks'
import { match, sortKeys } from '../../state/query.ts'
import { scan } from '../../state/scan.ts'
import { useOpened, useRead } from '../../state/table.ts'
import { gridSignal } from '../../state/view.ts'
import { Button, Segments } from '../../ui/Button.tsx'
import { derivedName, download } from '../../ui/download.ts'
import { formatCount } from '../../ui/format.ts'
import { reportFailure } from '../../ui/notices.ts'
import { Await, Empty } from '../../ui/states.tsx'
import { theme } from '../../ui/theme.ts'
import { useViewport } from '../../ui/useViewport.ts'
import { drawChart } from './draw.ts'
import { asPng, asSvg } from './pictures.ts'
import { type Design, designFor, KINDS, labelsOf, type Mark, marksOf, MOST_SERIES, numbersOf } from './series.ts'

/** More would be too thin to see, or too slow to hover over. */
const MOST_ROWS = { Bars: 500, Lines: 10_000, Points: 10_000 }

/** It lasts as long as the result. */
const chosen = gridSignal<Design | undefined>(undefined)

export function Chart() {
  const { table } = useOpened()
  const usual = useMemo(() => designFor(table.columns, table.rowCount), [table])
  const design = chosen.value ?? usual
  if (design) return <Designed design={design} />
  return <Empty title="This result cannot be drawn.">A chart needs a label or a time, and a number beside it.</Empty>
}

function Designed({ design }: { design: Design }) {
  const { table, choice } = useOpened()
  const { columns } = table
  const limit = MOST_ROWS[design.kind]
  const answer = useRead(
    async (_, signal) => {
      const wanted = [design.x, design.split ?? design.x, ...design.ys]
      const rows = await table.rows({ ...match.value, sort: sortKeys.value, columns: wanted, limit, signal })
      const read = {
        kind: design.kind,
        x: 0,
        split: design.split === undefined ? undefined : 1,
        ys: design.ys.map((_, i) => i + 2),
      }
      return marksOf(
        wanted.flatMap((position) => columns[position] ?? []),
        rows,
        read,
      )
    },
    [design, match.value, sortKeys.value],
  )
  const series = [...new Set(answer.value?.map((mark) => mark.series))]
  const marks = useMemo(() => answer.value?.filter((mark) => series.indexOf(mark.series) < MOST_SERIES), [answer.value])
  const save = (extension: string, convert: (chart: SVGSVGElement) => Blob | Promise<Blob>) => {
    const chart = document.querySelector<SVGSVGElement>('.chart svg')
    if (chart)
      Promise.resolve(convert(chart)).then(
        (blob) => download(blob, derivedName(choice.name, `chart.${extension}`)),
        reportFailure,
      )
  }
  const total = scan.value.total ?? 0
  const titles = {
    x: columns[design.x]?.name ?? '',
    y: design.ys.length === 1 ? columns[design.ys[0] ?? 0]?.name : undefined,
  }

  return (
    <>
      <div class="toolbar chart-controls">
        <Choices columns={columns} design={design} />
        {total > limit && (
          <span class="tag tone-caution">
            The first {formatCount(limit)} of {formatCount(total)} rows
          </span>
        )}
        {series.length > MOST_SERIES && (
          <span class="tag tone-caution">
            The first {MOST_SERIES} of {formatCount(series.length)} series
          </span>
        )}
        <span class="push" />
        <Button icon="download" disabled={!marks?.length} onClick={() => save('svg', asSvg)}>
          SVG
        </Button>
        <Button icon="download" disabled={!marks?.length} onClick={() => save('png', asPng)}>
          PNG
        </Button>
      </div>
      <Await answer={{ ...answer, value: marks }}>
        {(drawn) =>
          drawn.length > 0 ? (
            <Picture kind={design.kind} marks={drawn} titles={titles} />
          ) : (
            <Empty title="There are no numbers to draw." />
          )
        }
      </Await>
    </>
  )
}

function Choices({ columns, design }: { columns: Column[]; design: Design }) {
  const change = (changes: Partial<Design>) => (chosen.value = { ...design, ...changes })
  const named = (positions: number[]) =>
    positions.map((position) => ({ name: columns[position]?.name ?? '', positions: [position] }))
  const numbers = numbersOf(columns).filter((position) => position !== design.x || design.ys.includes(position))
  const all = numbers.length > 1 ? [{ name: 'All numbers', positions: numbers }] : []
  const splits = named(labelsOf(columns).filter((position) => position !== design.x && !design.ys.includes(position)))
  return (
    <>
      <Segments label="Kind of chart" options={KINDS} value={design.kind} onChange={(kind) => change({ kind })} />
      <Choice
        label="Across"
        options={named(labelsOf(columns))}
        value={[design.x]}
        onChange={([x]) => change({ x, split: undefined })}
      />
      <Choice label="Up" options={[...named(numbers), ...all]} value={design.ys} onChange={(ys) => change({ ys })} />
      {splits.length > 0 && (
        <Choice
          label="Split by"
          options={[{ name: 'Nothing', positions: [] }, ...splits]}
          value={design.split === undefined ? [] : [design.split]}
          onChange={([split]) => change({ split })}
        />
      )}
    </>
  )
}

interface ChoiceProps {
  label: string
  options: { name: string; positions: number[] }[]
  value: number[]
  onChange: (positions: number[]) => void
}

/** It goes by position, since a result's names may repeat. */
function Choice({ label, options, value, onChange }: ChoiceProps) {
  return (
    <label>
      {label}
      <select onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.positions ?? value)}>
        {options.map(({ name, positions }, i) => (
          <option key={i} selected={positions.join() === value.join()}>
            {name}
          </option>
        ))}
      </select>
    </label>
  )
}

function Picture({ kind, marks, titles }: { kind: Design['kind']; marks: Mark[]; titles: { x: string; y?: string } }) {
  const [ref, { width, height }] = useViewport<HTMLDivElement>()
  useLayoutEffect(() => {
    if (width > 0 && height > 0) ref.current?.replaceChildren(drawChart(kind, marks, titles, { width, height }))
  }, [marks, width, height, theme.value])
  return <div ref={ref} class="chart" />
}
