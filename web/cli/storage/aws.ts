import { GetObjectCommand, ListObjectsV2Command, S3Client, type S3ClientConfig } from '@aws-sdk/client-s3'
import { type Access, FloorplanError } from 'parquet-floorplan'
import { encodePath } from '../../lib/sources/names.ts'

/** The library addresses its requests here, and the SDK says where each really goes. This name never resolves. */
const PLACEHOLDER = 'https://s3.invalid'
/** The region whose endpoint answers for every bucket, if only to name the right one. */
const FIRST_REGION = 'us-east-1'
const UNSIGNED: S3ClientConfig = {
  credentials: { accessKeyId: '', secretAccessKey: '' },
  signer: { sign: (request) => Promise.resolve(request) },
}

interface Signed {
  protocol: string
  hostname: string
  port?: number
  path: string
  query: Record<string, string>
  headers: Record<string, string>
}

// The SDK would warn on every run that some later release of it needs a later Node.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true'

const ioError = (message: string) => new FloorplanError({ code: 'io', message })

/** A client that gives back each request once it is signed. The library sends it, and so retries as for any host. */
function signingClient(config: S3ClientConfig): S3Client {
  // MinIO and its like have no host name for each bucket. Amazon takes either form.
  const client = new S3Client({ ...config, forcePathStyle: true, responseChecksumValidation: 'WHEN_REQUIRED' })
  client.middlewareStack.add(
    () =>
      ({ request }) =>
        Promise.resolve({ response: {}, output: { $metadata: {}, request } }),
    { step: 'deserialize', priority: 'high' },
  )
  return client
}

/** What the SDK finds in the environment, the profile and the machine's role. Without credentials, nothing is signed. */
async function findSettings(): Promise<S3ClientConfig> {
  const { config } = new S3Client({})
  const region = await config.region().catch(() => FIRST_REGION)
  const { credentials } = new S3Client({ region }).config
  try {
    await credentials()
    return { region, credentials }
  } catch (error) {
    if (!/from any providers/.test((error as Error).message)) throw signingError(error)
    return { region, ...UNSIGNED }
  }
}

const signingError = (error: unknown) => ioError(`Cannot sign in to AWS: ${(error as Error).message}`)

const noCredentials = (bucket: string) =>
  ioError(
    `Cannot read s3://${bucket}: no AWS credentials were found, and it is not public. Set AWS_PROFILE to a profile ` +
      `that exists, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.`,
  )

let settings: Promise<S3ClientConfig> | undefined
const clients = new Map<string, S3Client>()

async function sign(client: S3Client, bucket: string, url: URL, range?: string): Promise<Signed> {
  const parameter = (name: string) => url.searchParams.get(name) ?? undefined
  const key = decodeURIComponent(url.pathname.slice(`/${bucket}/`.length))
  const listing = { Prefix: parameter('prefix'), ContinuationToken: parameter('continuation-token') }
  const output = await (key
    ? client.send(new GetObjectCommand({ Bucket: bucket, Key: key, Range: range }))
    : client.send(new ListObjectsV2Command({ Bucket: bucket, EncodingType: 'url', ...listing })))
  return (output as unknown as { request: Signed }).request
}

function urlOf({ protocol, hostname, port, path, query }: Signed): string {
  const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodePath(value).replaceAll('/', '%2F')}`)
  return `${protocol}//${hostname}${port ? `:${port}` : ''}${path}?${pairs.join('&')}`
}

async function sendThrough(client: S3Client, bucket: string, url: URL, init: RequestInit): Promise<Response> {
  const range = new Headers(init.headers).get('range') ?? undefined
  const signed = await sign(client, bucket, url, range).catch((error: unknown) => Promise.reject(signingError(error)))
  return fetch(urlOf(signed), { ...init, headers: signed.headers })
}

/** Like Amazon's own command, it moves to the region that the service names for a bucket. */
async function signedFetch(address: string, init: RequestInit): Promise<Response> {
  const url = new URL(address)
  const bucket = url.pathname.split('/')[1]
  const config = await (settings ??= findSettings())
  if (!clients.has(bucket)) clients.set(bucket, signingClient(config))
  const client = clients.get(bucket)!
  let response = await sendThrough(client, bucket, url, init)

  const region = response.headers.get('x-amz-bucket-region')
  if ([301, 307, 400].includes(response.status) && region && region !== (await client.config.region())) {
    await response.body?.cancel()
    clients.set(bucket, signingClient({ ...config, region }))
    response = await sendThrough(clients.get(bucket)!, bucket, url, init)
  }
  // A public bucket may deny a key that is a prefix, so there the listing that follows decides. R2 refuses with 400.
  const refusals = url.searchParams.has('list-type') ? [400, 401, 403] : [400, 401]
  if (config.signer === UNSIGNED.signer && refusals.includes(response.status)) {
    await response.body?.cancel()
    throw noCredentials(bucket)
  }
  return response
}

export const AWS_ACCESS: Access = { endpoint: PLACEHOLDER, fetch: signedFetch }
