import type { Column, PreviewCell } from 'parquet-floorplan'
import { ZONE_CHOICES, zoneChoice } from '../state/view.ts'

const INSTANT = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(\.\d+)?Z$/
const OFFSET = /([+-])(\d\d):(\d\d)/

const localZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone

const offsetFormats = new Map<string, Intl.DateTimeFormat | undefined>()

/** Nothing for a zone that the browser does not know. */
function offsetFormatOf(timeZone: string): Intl.DateTimeFormat | undefined {
  if (!offsetFormats.has(timeZone)) {
    try {
      offsetFormats.set(timeZone, new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }))
    } catch {
      offsetFormats.set(timeZone, undefined)
    }
  }
  return offsetFormats.get(timeZone)
}

/**
 * An instant's text on a zone's clocks. The offset is cut to whole minutes, as a filter takes it, and the time follows
 * from that, so the text means exactly the same instant. What cannot be converted stays in UTC.
 */
function inZone(text: string, zone: string): string {
  const [, date, time, fraction = ''] = INSTANT.exec(text) ?? []
  const instant = Date.parse(`${date}T${time}Z`)
  const named = Number.isNaN(instant) ? undefined : offsetFormatOf(zone)?.format(instant)
  if (named === undefined) return text
  const [offset = '+00:00', sign = '+', hours = 0, minutes = 0] = OFFSET.exec(named) ?? []
  const clock = new Date(instant + Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000).toISOString()
  return /^(?!0000)\d/.test(clock) ? `${clock.slice(0, 10)} ${clock.slice(11, 19)}${fraction}${offset}` : text
}

/** Puts the cells of a column of instants in the zone that is chosen, and leaves any other cells as they are. */
export function zoned({ zone }: Pick<Column, 'zone'> = {}, choice = zoneChoice.value) {
  const shown = !zone || choice === 'UTC' ? 'UTC' : choice === 'Local' ? localZone() : zone
  return <T extends PreviewCell | undefined>(cell: T) =>
    shown !== 'UTC' && typeof cell === 'string' ? inZone(cell, shown) : cell
}

/** The other zones that a column can be shown in. */
export function zoneItems(zone: string) {
  const names = { UTC: 'UTC', Column: zone, Local: `my zone (${localZone()})` }
  return ZONE_CHOICES.filter((choice) => choice !== zoneChoice.value && (choice !== 'Column' || zone !== 'UTC')).map(
    (choice) => ({ label: `Show times in ${names[choice]}`, run: () => (zoneChoice.value = choice) }),
  )
}
