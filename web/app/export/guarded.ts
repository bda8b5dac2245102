import { plural } from '../ui/format.ts'

export const guardedNote = (count: number) =>
  count > 0 ? ` ${plural(count, 'cell')} that a spreadsheet would run got a leading ' mark.` : ''
