import { FloorplanError } from '../error.ts'

export const ioError = (message: string) => new FloorplanError({ code: 'io', message })

export class Changed extends FloorplanError {}

export const changedError = (name: string) =>
  new Changed({
    code: 'io',
    message: `Cannot read ${name}: it has changed or moved since it was opened. Open it again.`,
  })

/** Words a failed system call as the shell would: `Cannot read a.parquet: no such file or directory.` */
export function systemError(action: string, error: unknown): FloorplanError {
  if (error instanceof FloorplanError) return error
  const { errno = 0, message } = error as NodeJS.ErrnoException
  const reason = process.getBuiltinModule('node:util').getSystemErrorMap().get(errno)?.[1] ?? message
  return ioError(`Cannot ${action}: ${reason}.`)
}
