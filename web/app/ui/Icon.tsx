const PATHS = {
  first: 'M4 3.5v9M11.5 3.5 7 8l4.5 4.5',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  last: 'M12 3.5v9M4.5 3.5 9 8l-4.5 4.5',
  down: 'm4.5 6.5 3.5 3.5 3.5-3.5',
  ascending: 'M8 13V3M4.5 6.5 8 3l3.5 3.5',
  descending: 'M8 3v10M4.5 9.5 8 13l3.5-3.5',
  close: 'm4 4 8 8m0-8-8 8',
  check: 'm3 8.5 3.2 3.2L13 4.5',
  alert: 'M8 2 1.5 13.5h13zM8 6.5v3m0 2v.01',
  info: 'M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8 7.5V11M8 5v.01',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8L14 14',
  filter: 'M2 3h12L9.5 8.5v4l-3 1.5V8.5z',
  columns: 'M2 3h12v10H2zM6 3v10m4-10v10',
  panel: 'M2 3h12v10H2zm7.5 0v10',
  download: 'M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3',
  folder: 'M1.5 3.5H6L7.5 5h7v8h-13z',
  file: 'M3.5 1.5H9l3.5 3.5v9.5h-9zM9 1.5V5h3.5',
  link: 'm6.5 9.5 3-3M7 4.5l1-1a3 3 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3 3 0 0 1 3.5 8l1-1',
  reload: 'M13 8a5 5 0 1 1-1.6-3.7L13 6m0-3.5V6H9.5',
  theme: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h3M8 8h5.5M8 11h3',
  keyboard: 'M1.5 4h13v8.5h-13zM4.5 7h.01M7 7h.01M9.5 7h.01M12 7h.01M5 10h6',
  lock: 'M3.5 7h9v7h-9zm2 0V4.5a2.5 2.5 0 0 1 5 0V7',
  plan: 'M2 2h12v12H2zm0 6h7M9 2v12m0-8h5',
  run: 'M4.5 2.8v10.4L13 8z',
  sum: 'M12 5V3H4l4.5 5L4 13h8v-2',
  earlier: 'M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8 4.5V8l2.5 1.5',
  pin: 'M6 2h4l-.5 4.5L12 9.5H4l2.5-3zM8 9.5V14',
  up: 'm4.5 9.5 3.5-3.5 3.5 3.5',
  compare: 'M2 2.5h5v11H2zm7 4h5v7H9zM2 8h5m2 2h5',
  swap: 'M2.5 5.5h11l-3-3m3 8h-11l3 3',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
