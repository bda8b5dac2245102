import { parseWhole } from '../ui/numbers.ts'
import { columnNames } from './columnNames.ts'
import * as view from './view.ts'

const SETS = { hide: view.hiddenColumns, unfold: view.unfoldedColumns, pin: view.pinnedColumns }

/** `n3=fare` says which column is meant by 3, should the file have others by the time that the link is opened. */
function nameFields(): [string, string][] {
  const mentioned = new Set([
    view.searchedColumn.data.value,
    ...view.sort.data.value.map(({ column }) => column),
    ...Object.values(SETS).flatMap(({ data }) => [...data.value]),
    ...view.columnOrder.data.value,
  ])
  return [...columnNames.value].flatMap(([column, name]) => (mentioned.has(column) ? [[`n${column}`, name]] : []))
}

/** What a link says of the columns and how they are shown. An empty field is left out of it. */
export function writeColumnFields(): Record<string, string | number> {
  return {
    in: view.searchedColumn.data.value ?? '',
    sort: view.sort.data.value.map(({ column, descending }) => `${column}${descending ? 'd' : ''}`).join('.'),
    ...Object.fromEntries(Object.entries(SETS).map(([key, { data }]) => [key, [...data.value].join('.')])),
    order: view.columnOrder.data.value.join('.'),
    ...Object.fromEntries(nameFields()),
    height: view.rowSize.data.value === 'Short' ? '' : view.rowSize.data.value,
    times: view.zoneChoice.value === 'UTC' ? '' : view.zoneChoice.value,
    paths: view.showsFiles.data.value ? 1 : '',
  }
}

export function readColumnFields(fields: URLSearchParams): void {
  const text = (key: string) => fields.get(key) ?? ''
  const numbers = (key: string) => text(key).match(/\d+/g)?.map(Number) ?? []
  view.searchedColumn.data.value = parseWhole(text('in'))
  view.sort.data.value = [...text('sort').matchAll(/(\d+)(d?)/g)].map(([, column, d]) => ({
    column: Number(column),
    descending: d === 'd',
  }))
  for (const [key, { data }] of Object.entries(SETS)) data.value = new Set(numbers(key))
  view.columnOrder.data.value = numbers('order')
  columnNames.value = new Map(
    [...fields].flatMap(([key, name]) => (/^n\d+$/.test(key) ? [[Number(key.slice(1)), name] as const] : [])),
  )
  view.rowSize.data.value = view.ROW_SIZES.find((size) => size === text('height')) ?? 'Short'
  view.zoneChoice.value = view.ZONE_CHOICES.find((zone) => zone === text('times')) ?? 'UTC'
  view.showsFiles.data.value = fields.has('paths')
}
