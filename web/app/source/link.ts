import { batch } from '@preact/signals'
import { readColumnFields, writeColumnFields } from '../state/columnLink.ts'
import { type Choice, choice, type Corrections, corrections, openChoice } from '../state/document.ts'
import * as view from '../state/view.ts'
import { parseWhole, sequence } from '../ui/numbers.ts'
import { fromSample, fromUrl } from './choices.ts'

/** Data needs no name, and a link does not hold what the table is compared with. */
const LINKED_TABS = view.TABS.filter((tab) => tab !== 'Data' && tab !== 'Compare')

export function writeView(): URLSearchParams {
  const { guesses = [], columnCount = '', reading = '', version = '' } = corrections.value
  const fields = {
    version,
    tab: LINKED_TABS.find((tab) => tab === view.tab.value) ?? '',
    page: view.offset.data.value === 0 ? '' : view.offset.data.value / view.pageSize.data.value + 1,
    size: view.pageSize.data.value === 100 ? '' : view.pageSize.data.value,
    filter: view.filter.data.value,
    search: view.search.data.value,
    ...writeColumnFields(),
    sql: view.askedQuery.value?.sql ?? '',
    columns: columnCount,
    reading,
    ...Object.fromEntries(
      guesses.flatMap(({ name = '', type = '' }, i) => [
        [`name${i + 1}`, name] as const,
        [`type${i + 1}`, type] as const,
      ]),
    ),
  }
  const given = Object.entries(fields).flatMap(([key, value]) => (value === '' ? [] : [[key, String(value)]]))
  return new URLSearchParams(given)
}

/** The view as a fragment, which a browser never sends to the site's host. A local file has none. */
function writeFragment(): string {
  const { link, typed } = choice.value ?? {}
  if (!link) return ''
  const endpoint = typed?.endpoint ? [['endpoint', typed.endpoint]] : []
  return `#${new URLSearchParams([link, ...endpoint, ...writeView()]).toString()}`
}

function readView(fields: URLSearchParams): void {
  const text = (key: string) => fields.get(key) ?? ''
  view.tab.value = LINKED_TABS.find((tab) => tab === text('tab')) ?? 'Data'
  view.pageSize.data.value = view.PAGE_SIZES.find((size) => size === parseWhole(text('size'))) ?? 100
  view.offset.data.value = Math.max(0, (parseWhole(text('page')) ?? 1) - 1) * view.pageSize.data.value
  view.filter.data.value = text('filter')
  view.search.data.value = text('search')
  readColumnFields(fields)
  view.askedQuery.value = text('sql') ? { sql: text('sql') } : undefined
}

function readCorrections(fields: URLSearchParams): Corrections {
  const text = (key: string) => fields.get(key) ?? undefined
  const corrected = [...fields.keys()].map((key) => Number(/^(?:name|type)(\d{1,5})$/.exec(key)?.[1] ?? 0))
  return {
    guesses: sequence(1, Math.max(0, ...corrected) + 1).map((n) => ({
      name: text(`name${n}`),
      type: text(`type${n}`),
    })),
    columnCount: parseWhole(text('columns') ?? ''),
    reading: parseWhole(text('reading') ?? ''),
    version: text('version'),
  }
}

export function openView(chosen: Choice, fields: URLSearchParams): void {
  batch(() => {
    openChoice(chosen, readCorrections(fields))
    readView(fields)
  })
}

/** Returns whether the address names anything. */
export function openFragment(): boolean {
  const fields = new URLSearchParams(location.hash.slice(1))
  const [url, sample] = [fields.get('url'), fields.get('sample')]
  const linked = url ? fromUrl({ url, endpoint: fields.get('endpoint') ?? undefined }) : sample && fromSample(sample)
  if (linked) openView(linked, fields)
  return Boolean(linked)
}

export const linkToView = () => location.pathname + location.search + writeFragment()
