import { spawn } from 'node:child_process'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { request as forward } from 'node:http'
import { devNull } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { TestContext } from 'node:test'
import { temporaryFolder } from './fixtures.ts'
import { type Exchange, host } from './host.ts'
import { succeed } from './process.ts'

export const ACCESS_KEY = 'AKIATESTKEY'
export const SECRET_KEY = 'secret-of-the-test-bucket'
export const CREDENTIALS = { AWS_ACCESS_KEY_ID: ACCESS_KEY, AWS_SECRET_ACCESS_KEY: SECRET_KEY }

type Files = Record<string, Uint8Array | string>

/** A folder's files, under a prefix. */
export const filesOf = (folder: string, prefix: string): Files =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [prefix + name, readFileSync(join(folder, name))]),
  )

/** The environment without the user's own credentials, in which both services are at `endpoint` and nowhere else. */
export const environmentFor = (endpoint: string, variables: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(AWS|HF|RCLONE)_/.test(name))),
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  ...variables,
  AWS_ENDPOINT_URL: endpoint,
  HF_ENDPOINT: endpoint,
  AWS_EC2_METADATA_DISABLED: 'true',
})

let installed: Promise<string> | undefined

/** Installs scripts/services.yml into the cache, the first time. */
const rclone = () =>
  (installed ??= succeed('bash', [
    '-c',
    'source scripts/common.sh; conda_environment services.yml; printf %s "$(cached services.yml)/bin/rclone"',
  ]))

/** Runs a real S3 server until the test ends, and gives its endpoint. Each file's name starts with its bucket. */
export async function startS3(t: TestContext, files: Files, { isPublic = false } = {}): Promise<string> {
  const access = isPublic ? ['--allow-origin', '*'] : ['--auth-key', `${ACCESS_KEY},${SECRET_KEY}`]
  const args = ['serve', 's3', await temporaryFolder(t, files), '--addr', '127.0.0.1:0', '--read-only', '--config', '']
  const child = spawn(await rclone(), [...args, ...access], { stdio: ['ignore', 'ignore', 'pipe'] })
  t.after(() => child.kill())
  for await (const line of createInterface(child.stderr)) {
    const endpoint = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]
    if (!endpoint) continue
    child.stderr.resume()
    return endpoint
  }
  throw new Error('The S3 server printed no address.')
}

/** An error as Amazon words it, which may quote what it was sent. */
export function sendS3Error({ request, response }: Exchange, status: number, code: string, headers = {}): true {
  const quoted = `${request.headers.authorization} ${String(request.headers['x-amz-security-token'])}`
  response.writeHead(status, { 'content-type': 'application/xml', ...headers })
  response.end(
    `<?xml version="1.0" encoding="UTF-8"?>\n<Error><Code>${code}</Code><Message>${quoted}</Message></Error>`,
  )
  return true
}

/** Stands before the server, to see its requests and to answer some as only Amazon does. The others pass through. */
export async function frontOf(
  t: TestContext,
  endpoint: string,
  answers: (exchange: Exchange) => unknown = () => false,
) {
  const { url, requests } = await host(t, (exchange) => {
    if (answers(exchange)) return
    const { request, response } = exchange
    forward(endpoint, { path: request.url, method: request.method, headers: request.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    )
      .on('error', () => response.destroy())
      .end()
  })
  return { endpoint: url.origin, requests }
}

export const isListing = ({ request }: Pick<Exchange, 'request'>) => request.url!.includes('list-type=2')
