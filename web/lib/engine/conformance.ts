// Types alone: `tsc` fails here if a public type promises a member, even an optional one, that the core never writes.
import type { Report } from '../types/findings.ts'
import type { CellDetail, Profile, ScanSummary } from '../types/query.ts'
import type { Table } from '../types/table.ts'
import type { ReplyOf } from './operation.ts'

/** The names of the members, at any depth, that `Public` has and `Core` lacks. */
type Lacking<Public, Core> = Public extends (infer Item)[]
  ? Lacking<Item, Core extends (infer CoreItem)[] ? CoreItem : never>
  : Public extends object
    ? {
        [Key in keyof Public]-?: Key extends keyof Core ? Lacking<Public[Key], NonNullable<Core[Key]>> : Key
      }[keyof Public]
    : never

type None<Names extends never> = Names

type Description = NonNullable<ReplyOf<'open'>['table']>

export type Conformance = [
  None<Lacking<Pick<Table, 'rowCount' | 'columns' | 'findings' | 'files' | 'neededKeys'>, Description>>,
  None<Lacking<Report, ReplyOf<'report'>>>,
  None<Lacking<Profile, NonNullable<ReplyOf<'mergeProfiles'>>>>,
  None<Lacking<Omit<CellDetail, 'text' | 'bytes'>, ReplyOf<'cell'>>>,
  None<Lacking<ScanSummary['skipped'], ReplyOf<'filter'>['skipped']>>,
]
