import { parseWhole } from '../ui/numbers.ts'
import * as view from './view.ts'

/** What a link says of the columns. An empty field is left out of it. */
export function writeColumnFields(): Record<string, string | number> {
  return {
    in: view.searchedColumn.data.value ?? '',
    sort: view.sort.data.value.map(({ column, descending }) => `${column}${descending ? 'd' : ''}`).join('.'),
    hide: [...view.hiddenColumns.data.value].join('.'),
  }
}

export function readColumnFields(fields: URLSearchParams): void {
  const text = (key: string) => fields.get(key) ?? ''
  view.searchedColumn.data.value = parseWhole(text('in'))
  view.sort.data.value = [...text('sort').matchAll(/(\d+)(d?)/g)].map(([, column, d]) => ({
    column: Number(column),
    descending: d === 'd',
  }))
  view.hiddenColumns.data.value = new Set(text('hide').match(/\d+/g)?.map(Number))
}
