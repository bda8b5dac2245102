import type { Access } from '../../types/sources.ts'
import { ioError } from '../failure.ts'
import { type Host, hostAt, type Resource } from '../http/host.ts'
import { getText, Refusal, retryAfterMs, Throttling } from '../http/request.ts'
import { encodePath, percentDecoded } from '../names.ts'
import { parseEndpoint } from './endpoint.ts'
import type { Place, Store, StoredFile } from './store.ts'

const HUB = 'https://huggingface.co'
const OWN_ORIGINS = [HUB, 'https://hf.co']

/** Only these two kinds of revision may hold slashes, as in the Hub's own client. */
const REVISION = String.raw`refs/convert/\w+|refs/pr/\d+|[^/]+`
const DATASET = String.raw`datasets/(\w[\w.-]*/\w[\w.-]*)`
const ADDRESS = new RegExp(`^${DATASET}(?:@(${REVISION}))?(?:/(.*))?$`, 's')
const LINK = new RegExp(`^/${DATASET}(?:/(?:blob|resolve|tree)/(${REVISION})(?:/(.*))?|/)?$`)

/** By the header `X-Error-Code`. */
const REASONS = new Map([
  ['GatedRepo', 'the dataset is gated. Accept its terms on its page, and give a token that may read gated datasets'],
  ['RevisionNotFound', 'the dataset has no such branch, tag or commit'],
  ['EntryNotFound', 'the dataset has no such file or folder'],
])

function reasonFor({ status, headers }: Response, hasCredential: boolean): string | undefined {
  const code = headers.get('x-error-code') ?? ''
  if (REASONS.has(code)) return REASONS.get(code)
  // The Hub does not tell a stranger whether a dataset exists.
  if (status === 401 && !hasCredential) return 'the dataset is private or does not exist. A private one needs a token'
  if (status === 401) return 'the token is not valid, or has expired. Make a new one in the settings of your account'
  if (code === 'RepoNotFound') return 'there is no such dataset, or the token may not read it'
  return undefined
}

function explain(response: Response, resource: Resource): Error | undefined {
  if (response.status === 429) {
    // As in `RateLimit: "api";r=0;t=55`, where t is the seconds until the next window.
    const seconds = /;\s*t=(\d+)/.exec(response.headers.get('ratelimit') ?? '')?.[1]
    const wait = seconds ? Number(seconds) * 1000 : retryAfterMs(response.headers)
    return new Throttling('the rate limit is reached. Wait a few minutes; a token raises it', { retryAfterMs: wait })
  }
  const reason = reasonFor(response, Boolean(resource.host?.headers ?? resource.host?.fetch))
  return reason ? new Refusal(resource, response, reason) : undefined
}

function parseTree(json: string, label: string): StoredFile[] {
  try {
    const entries = JSON.parse(json) as { type: string; path: string; size: number }[]
    const files = entries.filter(({ type }) => type === 'file').map(({ path, size }) => ({ key: path, size }))
    if (files.every(({ key, size }) => typeof key === 'string' && Number.isSafeInteger(size) && size >= 0)) return files
  } catch {
    // Whatever is wrong with it, the message is the same.
  }
  throw ioError(`Cannot read ${label}: the endpoint's answer is not a listing of Hugging Face.`)
}

/** A mirror passes on the Hub's own links, so only their query is taken. */
function nextPage(url: string, headers: Headers): string | undefined {
  const query = /<[^>?]*(\?[^>]*)>\s*;\s*rel="?next\b/.exec(headers.get('link') ?? '')?.[1]
  return query && new URL(query, url).href
}

function datasetStore(dataset: string, givenRevision: string | undefined, access: Access): Store {
  const root = `hf://datasets/${dataset}${givenRevision ? `@${givenRevision}` : ''}/`
  // DuckDB's name for the Parquet files that the Hub makes of every dataset.
  const revision = givenRevision === '~parquet' ? 'refs/convert/parquet' : percentDecoded(givenRevision ?? 'main')
  if (/^\.+$/.test(revision)) throw ioError(`Cannot read ${root}: that is no name of a revision.`)
  const at = encodeURIComponent(revision)
  const base = parseEndpoint(access.endpoint ?? HUB)
  const host: Host = { ...hostAt(new URL(base).origin, access), explain }

  async function* list(prefix: string, signal?: AbortSignal): AsyncGenerator<StoredFile[]> {
    const label = root + prefix
    const folder = encodePath(`/${prefix}`.slice(0, -1))
    let url: string | undefined = `${base}/api/datasets/${dataset}/tree/${at}${folder}?recursive=true`
    while (url) {
      const { text, headers } = await getText({ url, host, label }, signal)
      yield parseTree(text, label)
      url = nextPage(url, headers)
    }
  }

  const fileAt = (key: string) => ({
    url: `${base}/datasets/${dataset}/resolve/${at}/${encodePath(key)}`,
    host,
    label: root + key,
  })
  return { root, origin: host.origin, list, fileAt }
}

/** `path` is what follows `hf://`. */
export function placeOnHub(path: string, access: Access): Place {
  const [, dataset, revision, key = ''] = ADDRESS.exec(path) ?? []
  if (!dataset) throw ioError('A Hugging Face address is hf://datasets/OWNER/NAME/PATH, or NAME@REVISION/PATH.')
  return { store: datasetStore(dataset, revision, access), key }
}

/** The place that one of the Hub's pages shows: a dataset, or a folder or a file of it. */
export function placeOfHubLink(link: URL, access: Access): Place | undefined {
  const origins = access.endpoint ? [...OWN_ORIGINS, parseEndpoint(access.endpoint)] : OWN_ORIGINS
  const [, dataset, revision, key = ''] = (origins.includes(link.origin) && LINK.exec(link.pathname)) || []
  if (!dataset) return undefined
  return { store: datasetStore(dataset, revision === 'main' ? undefined : revision, access), key: percentDecoded(key) }
}
