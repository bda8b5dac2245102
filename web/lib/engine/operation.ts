import type { Operations } from './operations.ts'

export type Operation = keyof Operations
export type ArgsOf<Name extends Operation> = Operations[Name]['args']
export type ReplyOf<Name extends Operation> = Operations[Name]['reply']

/** Arguments with no member that the core would ignore. TypeScript alone lets those through in a spread or variable. */
export type Exact<Name extends Operation, Given> = Given & Record<Exclude<keyof Given, keyof ArgsOf<Name>>, never>
