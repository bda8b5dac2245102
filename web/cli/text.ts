import type { Finding, Range, Reading } from 'parquet-floorplan'
import { oneLine } from './terminal.ts'

/** By hand, since `toLocaleString` takes a good part of a small command's time to load its locale. */
export const number = (value: number) => String(value).replace(/\B(?=(\d{3})+$)/g, ',')
export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`

const span = (noun: string, [start, end]: Range) => end > start && `${noun} ${number(start)} to ${number(end - 1)}`

function placeOf({ file, rowGroup, column, page, rows, start, end }: Finding): string {
  const parts = [
    file,
    rowGroup !== undefined && `row group ${rowGroup}`,
    column !== undefined && `column ${column}`,
    page !== undefined && `page ${page}`,
    rows && span('rows', rows),
    start !== undefined && end !== undefined && span('bytes', [start, end]),
  ]
  return parts.filter(Boolean).join(', ')
}

export function describe(finding: Finding): string {
  const { severity, cause, count, message, advice = '' } = finding
  const heading = `${severity} (${cause}${count ? `, ${number(count)} times` : ''}): ${message}`
  return [heading, placeOf(finding), advice].filter(Boolean).map(oneLine).join('\n  ')
}

export function listReadings(readings: Reading[]): string {
  const lines = readings.map(({ description }, i) => `  --reading ${i + 1}: ${description}`)
  return [...lines, 'To see the first rows of one: floorplan export PATH --salvage --reading N --limit 10'].join('\n')
}
