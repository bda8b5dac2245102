import { parse, type TNode } from 'txml/txml'
import type { Access } from '../../types/sources.ts'
import { ioError } from '../failure.ts'
import { type Host, hostAt, type Resource } from '../http/host.ts'
import { getText, Refusal, retryAfterMs, textOf, Throttling } from '../http/request.ts'
import { encodePath, percentDecoded } from '../names.ts'
import { parseEndpoint } from './endpoint.ts'
import type { Place, Store, StoredFile } from './store.ts'

const EXPIRED = 'the session token has expired. Sign in again, or get new credentials'

/** By the code of S3's error. Its own message is never shown, since it may quote the credentials. */
const REASONS = new Map([
  ['NoSuchBucket', 'there is no such bucket'],
  ['NoSuchKey', 'there is no such key'],
  ['ExpiredToken', EXPIRED],
  ['TokenRefreshRequired', EXPIRED],
  ['InvalidToken', 'the session token is not valid. Sign in again, or get new credentials'],
  ['InvalidAccessKeyId', 'the service does not know the access key. Check the profile and the endpoint'],
  ['SignatureDoesNotMatch', 'the secret key does not belong to the access key'],
  ['RequestTimeTooSkewed', "this machine's clock is too far from the service's. Set it right"],
  ['InvalidObjectState', 'the object is archived, and must be restored before it can be read'],
])
const WRONG_REGION = ['PermanentRedirect', 'AuthorizationHeaderMalformed', 'IllegalLocationConstraintException']

const elements = (nodes: (TNode | string)[], name: string) =>
  nodes.filter((node): node is TNode => typeof node !== 'string' && node.tagName === name)

const textIn = (parent: TNode | undefined, name: string) =>
  elements(parent?.children ?? [], name)[0]?.children.find((child) => typeof child === 'string')

/** Nothing, if the text is not XML with that root. */
function rootOf(xml: string, name: string): TNode | undefined {
  try {
    return elements(parse(xml, { decodeEntities: true, keepWhitespace: true, skipXmlDeclaration: true }), name)[0]
  } catch {
    return undefined
  }
}

async function explain(response: Response, resource: Resource): Promise<Error | undefined> {
  const { status, headers } = response
  const error = rootOf(await textOf(response, resource), 'Error')
  const code = textIn(error, 'Code') ?? ''
  const refusal = (reason: string) => new Refusal(resource, response, reason)
  if (code === 'SlowDown' || status === 429) {
    return new Throttling('the service keeps asking for fewer requests', { retryAfterMs: retryAfterMs(headers) })
  }
  if (WRONG_REGION.includes(code) || status === 301) {
    const region = headers.get('x-amz-bucket-region') ?? textIn(error, 'Region')
    const where = region && /^[\w-]+$/.test(region) ? `the region ${region}` : 'another region'
    return refusal(`the bucket is in ${where}. Use that region, and its endpoint`)
  }
  const reason = REASONS.get(code)
  if (reason) return refusal(reason)
  if (status !== 403) return undefined
  return new URL(resource.url).searchParams.has('list-type')
    ? refusal('listing is denied. A prefix needs the permission s3:ListBucket; without it, name one file')
    : refusal('access is denied. The object is private or does not exist, or the permission s3:GetObject is missing')
}

/** A page of ListObjectsV2, and the token for the next. */
function parsePage(xml: string, label: string): { files: StoredFile[]; next?: string } {
  const page = rootOf(xml, 'ListBucketResult')
  const invalid = () => ioError(`Cannot read ${label}: the endpoint's answer is not a listing of S3.`)
  // The parser would take a page that is cut short.
  if (!page || !xml.trimEnd().endsWith('</ListBucketResult>')) throw invalid()
  // Amazon writes a space as a plus. A service that ignores `encoding-type` leaves this element out.
  const isEncoded = textIn(page, 'EncodingType') === 'url'
  const files = elements(page.children, 'Contents').map((object) => {
    const [key, size] = [textIn(object, 'Key'), Number(textIn(object, 'Size'))]
    if (!key || !Number.isSafeInteger(size) || size < 0) throw invalid()
    return { key: isEncoded ? percentDecoded(key.replaceAll('+', ' ')) : key, size }
  })
  if (textIn(page, 'IsTruncated') !== 'true') return { files }
  const next = textIn(page, 'NextContinuationToken')
  if (!next) throw invalid()
  return { files, next }
}

/** Amazon's certificate does not cover a name with dots as a subdomain, and a host's name has no capitals. */
function urlOfBucket(bucket: string, endpoint?: string): string {
  if (endpoint) return `${parseEndpoint(endpoint)}/${bucket}`
  return /^[a-z\d-]+$/.test(bucket) ? `https://${bucket}.s3.amazonaws.com` : `https://s3.amazonaws.com/${bucket}`
}

function bucketStore(bucket: string, access: Access): Store {
  const root = `s3://${bucket}/`
  const base = urlOfBucket(bucket, access.endpoint)
  const host: Host = { ...hostAt(new URL(base).origin, access), explain }
  const parameter = (text: string) => encodePath(text).replaceAll('/', '%2F')

  async function* list(prefix: string, signal?: AbortSignal): AsyncGenerator<StoredFile[]> {
    const label = root + prefix
    const first = `${base}/?list-type=2&encoding-type=url&prefix=${parameter(prefix)}`
    for (let url: string | undefined = first; url;) {
      const { files, next } = parsePage((await getText({ url, host, label }, signal)).text, label)
      yield files
      url = next && `${first}&continuation-token=${parameter(next)}`
    }
  }

  return {
    root,
    origin: host.origin,
    list,
    fileAt: (key) => ({ url: `${base}/${encodePath(key)}`, host, label: root + key }),
  }
}

/** `path` is what follows `s3://`. */
export function placeInS3(path: string, access: Access): Place {
  const [, bucket, key = ''] = /^(\w[\w.-]*)(?:\/(.*))?$/s.exec(path) ?? []
  if (!bucket) throw ioError('An S3 address is s3://BUCKET/KEY, with no credentials in it.')
  return { store: bucketStore(bucket, access), key }
}
