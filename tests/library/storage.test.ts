import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { describeAddress, open } from 'parquet-floorplan'
import { expected, fixture, fixtureBytes, TRIPS } from '../support/fixtures.ts'
import { host, sendRange } from '../support/host.ts'
import { HUB_TOKEN, sendHubError, startHub } from '../support/hub.ts'
import { filesOf, frontOf, isListing, sendS3Error, startS3 } from '../support/s3.ts'
import { opened } from '../support/tables.ts'

const trips = fixtureBytes(TRIPS)
const hive = (prefix: string) => filesOf(fixture('hive/trips'), prefix)
const PUBLIC = { isPublic: true }

test('a key, a prefix and a glob in a bucket read as they do from disk', async (t) => {
  const odd = "lake/a b+c%20(é)&'#.parquet"
  const files = { ...hive('lake/trips/'), 'lake/trips-old/x.parquet': trips, [odd]: trips, [`lake/odd/${odd}`]: trips }
  const endpoint = await startS3(t, files, PUBLIC)
  for (const address of ['s3://lake/trips', 's3://lake/trips/', 's3a://lake/trips/**/*.parquet']) {
    assert.deepEqual(await (await opened(t, address, { endpoint })).rows(), expected('hive').rows, address)
  }
  for (const address of [`s3://${odd}`, 's3://lake/odd']) {
    assert.deepEqual(await (await opened(t, address, { endpoint })).rows(), expected('trips').rows, address)
  }
  const some = await opened(t, 's3://lake/trips/month=2/*Oslo', { endpoint })
  assert.deepEqual(
    some.files.map(({ path }) => path),
    ['month=2/depot=Oslo/part-2.parquet', 'month=2/depot=Oslo/part-10.parquet'],
  )
  await assert.rejects(open('s3://lake/absent', { endpoint }), { code: 'io', message: /absent: there is no such file/ })
  await assert.rejects(open('s3://lake/*.orc', { endpoint }), /no file matches/)
  await assert.rejects(open('s3://sea/a.parquet', { endpoint }), /there is no such bucket/)
  await assert.rejects(open('s3://lake/trips/../x', { endpoint }), /cannot have "\." or "\.\."/)
})

test('a listing is read to its last page', async (t) => {
  const markers = Object.fromEntries(Array.from({ length: 2100 }, (_, i) => [`lake/t/.marker-${i}`, '']))
  const { endpoint, requests } = await frontOf(t, await startS3(t, { ...markers, 'lake/t/z.parquet': trips }, PUBLIC))
  assert.equal((await opened(t, 's3://lake/t/', { endpoint })).rowCount, 1000)
  assert.equal(requests.filter((request) => isListing({ request })).length, 3)
})

test("Amazon's encoded keys are decoded, and markers and keys that lead elsewhere are left out", async (t) => {
  const keys = ['t/a+b%2B%C3%A9.parquet', 't/folder/', 't/x/../../secret.parquet', 'secret.parquet']
  const contents = keys.map((key) => `<Contents><Key>${key}</Key><Size>${trips.length}</Size></Contents>`).join('')
  const listing = `<ListBucketResult><EncodingType>url</EncodingType>${contents}</ListBucketResult>`
  const { url, requests } = await host(t, (exchange) =>
    isListing(exchange) ? exchange.response.end(listing) : sendRange(exchange, trips),
  )
  const table = await opened(t, 's3://lake/t/', { endpoint: url.origin })
  assert.deepEqual([table.files.map(({ path }) => path), table.rowCount], [['a b+é.parquet'], 1000])
  assert.deepEqual(new Set(requests.slice(1).map(({ url }) => url)), new Set(['/lake/t/a%20b%2B%C3%A9.parquet']))
})

test('an answer that is no listing, or only a part of one, is refused', async (t) => {
  const partial = '<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>'
  const cut = '<ListBucketResult><Contents><Key>t/a</Key><Size>1</Size></Contents>'
  for (const answer of ['<html><p>Sign in', '', '{"error":1}', partial, cut]) {
    const { url } = await host(t, ({ response }) => response.end(answer))
    await assert.rejects(open('s3://lake/t/', { endpoint: url.origin }), /not a listing of S3/, answer)
    await assert.rejects(open('hf://datasets/owner/trips', { endpoint: url.origin }), /not a listing of Hugging Face/)
  }
})

test('a bucket that asks to slow down is asked again, more often than another host', async (t) => {
  const slowing = await frontOf(
    t,
    await startS3(t, hive('lake/'), PUBLIC),
    (exchange) => exchange.index < 4 && sendS3Error(exchange, 503, 'SlowDown'),
  )
  assert.deepEqual(await (await opened(t, 's3://lake', { endpoint: slowing.endpoint })).rows(), expected('hive').rows)
})

test("a dataset opens by its address, its revisions and the Hub's own links", async (t) => {
  const files = { ...hive('data/'), 'README.md': '# Trips', 'one file.parquet': trips }
  const { endpoint } = await startHub(t, files)
  for (const address of ['hf://datasets/owner/trips/data', `${endpoint}/datasets/owner/trips/tree/main/data`]) {
    assert.deepEqual(await (await opened(t, address, { endpoint })).rows(), expected('hive').rows, address)
  }
  const link = `${endpoint}/datasets/owner/trips/blob/main/one%20file.parquet?download=true`
  for (const address of [link, 'hf://datasets/owner/trips@main/one file.parquet', 'hf://datasets/owner/trips/o*']) {
    assert.equal((await opened(t, address, { endpoint })).rowCount, 1000, address)
  }
  await assert.rejects(open('hf://datasets/owner/trips/absent', { endpoint }), /no such file or folder/)
  await assert.rejects(open('hf://datasets/owner/trips@v2', { endpoint }), /no such branch/)

  const converted = await startHub(t, { 'train/0.parquet': trips }, { revision: 'refs/convert/parquet' })
  for (const revision of ['~parquet', 'refs/convert/parquet', 'refs%2Fconvert%2Fparquet']) {
    const table = await opened(t, `hf://datasets/owner/trips@${revision}/train`, { endpoint: converted.endpoint })
    assert.equal(table.rowCount, 1000)
  }
})

test('an address is described without a request', () => {
  const hub = 'https://huggingface.co'
  const addresses = {
    's3://lake/t/a.parquet': ['https://lake.s3.amazonaws.com', 'a.parquet', 's3://lake/t/a.parquet/'],
    's3://my.lake/t/day=1/*': ['https://s3.amazonaws.com', '*', 's3://my.lake/t/'],
    's3://lake/t/metadata/v2.metadata.json': ['https://lake.s3.amazonaws.com', 'v2.metadata.json', 's3://lake/t/'],
    [`${hub}/datasets/a/b`]: [hub, 'b', 'hf://datasets/a/b/'],
    'https://hf.co/datasets/a/b/tree/refs%2Fpr%2F1/c': [hub, 'c', 'hf://datasets/a/b@refs%2Fpr%2F1/c/'],
    'https://example.com/S%C3%A3o.parquet?x=1': ['https://example.com', 'São.parquet'],
  }
  for (const [url, description] of Object.entries(addresses)) {
    assert.deepEqual(Object.values(describeAddress({ url })), description)
  }
  assert.throws(() => describeAddress({ url: 'hf://owner/model' }), /hf:\/\/datasets\/OWNER\/NAME/)
  assert.throws(
    () => describeAddress({ url: 's3://key:secret@lake/a' }),
    ({ message }: Error) => !message.includes('secret'),
  )
})

test("the Hub's refusals are told apart, and its token goes to it alone", async (t) => {
  const { endpoint, downloads } = await startHub(t, hive(''), { isPrivate: true })
  const as = (token: string) => ({ endpoint, headers: { authorization: `Bearer ${token}` } })
  const address = 'hf://datasets/owner/trips'
  assert.deepEqual(await (await opened(t, address, as(HUB_TOKEN))).rows(), expected('hive').rows)
  assert.ok(downloads.length > 0 && downloads.every(({ headers }) => !headers.authorization))

  await assert.rejects(open(address, { endpoint }), /private or does not exist/)
  await assert.rejects(open(address, as('hf_old')), /token is not valid, or has expired/)
  await assert.rejects(open(`${address}-2`, as(HUB_TOKEN)), /no such dataset/)
  const gated = await startHub(t, {}, { answers: (exchange) => sendHubError(exchange, 403, 'GatedRepo') })
  await assert.rejects(open(`${address}/a.parquet`, { endpoint: gated.endpoint }), /gated\. Accept its terms/)
})

test("the Hub's rate limit is waited for, unless its end is too far off", async (t) => {
  const limitedFor = (seconds: number) =>
    startHub(t, hive(''), {
      answers: (exchange) =>
        exchange.index === 0 && sendHubError(exchange, 429, '', { ratelimit: `"api";r=0;t=${seconds}` }),
    })
  const address = 'hf://datasets/owner/trips'
  assert.equal((await opened(t, address, { endpoint: (await limitedFor(1)).endpoint })).rowCount, 80)
  await assert.rejects(open(address, { endpoint: (await limitedFor(3600)).endpoint }), /rate limit is reached/)
})

test('headers and a fetch follow a redirect within their origin, and never to another', async (t) => {
  const other = await host(t, (exchange) => sendRange(exchange, trips))
  const { url, requests } = await host(t, ({ request, response }) =>
    response.writeHead(302, { location: request.url === '/moved' ? other.url.href : '/moved' }).end(),
  )
  const headers = { 'X-Api-Key': 'secret' }
  const signing = (url: string, init: RequestInit) => fetch(url, { ...init, headers: { ...init.headers, ...headers } })
  for (const access of [{ headers }, { fetch: signing }]) {
    assert.deepEqual(await (await opened(t, url, { ...access, donor: other.url })).rows(), expected('trips').rows)
    assert.equal((await opened(t, { url, ...access })).rowCount, 1000)
    await assert.rejects(open([url, other.url], access), /several hosts/)
    const files = [url, other.url].map((url) => ({ url, path: url.port, size: trips.length }))
    await assert.rejects(open({ name: 'both', files }, access), /several hosts/)
  }
  assert.ok(requests.every(({ headers }) => headers['x-api-key'] === 'secret'))
  assert.ok(other.requests.every(({ headers }) => !headers['x-api-key']))
})

test('no error quotes a header, and a wrapped file is read with its own', async (t) => {
  const packed = gzipSync(trips, { level: 0 })
  const { url } = await host(t, (exchange) =>
    exchange.request.headers.authorization === 'Bearer right'
      ? sendRange(exchange, Buffer.concat([packed, packed]))
      : exchange.response.writeHead(403).end(),
  )
  assert.equal((await opened(t, url, { headers: { authorization: 'Bearer right' } })).rowCount, 2000)
  for (const authorization of ['Bearer secret', 'Bearer secret\nsecret']) {
    await assert.rejects(
      open(url, { headers: { authorization } }),
      (error: Error) =>
        /credential is wrong|not valid/.test(error.message) && !JSON.stringify([error.stack, error]).includes('secret'),
    )
  }
})

test('a listed file that changes between two reads is not mixed', async (t) => {
  let etag = '"1"'
  const { url } = await host(t, (exchange) =>
    sendRange(exchange, fixtureBytes('trips/plain.parquet'), { headers: { etag } }),
  )
  const size = fixtureBytes('trips/plain.parquet').length
  const table = await opened(t, { name: 'folder', files: [{ path: 'a.parquet', url, size }] })
  etag = '"2"'
  await assert.rejects(table.rows(), /has changed/)
})
