import assert from 'node:assert/strict'
import { test } from 'node:test'
import type { HostConfig } from '../../web/app/source/host-config.ts'
import { fixture, fixtureBytes, temporaryFile, TRIPS } from '../support/fixtures.ts'
import { type Exchange, host, sendRange } from '../support/host.ts'
import { HUB_TOKEN, startHub } from '../support/hub.ts'
import { FLOORPLAN, floorplan, run, startViewer } from '../support/process.ts'
import {
  ACCESS_KEY,
  CREDENTIALS,
  environmentFor,
  filesOf,
  frontOf,
  isListing,
  SECRET_KEY,
  sendS3Error,
  startS3,
} from '../support/s3.ts'

const trips = fixtureBytes(TRIPS)
const ODD_KEY = "a b+c%20(é)&'#.parquet"
const FILES = {
  ...filesOf(fixture('hive/trips'), 'lake/trips/'),
  'lake/trips-private/x.parquet': trips,
  [`lake/it's (a) b+c/${ODD_KEY}`]: trips,
}
const SESSION = { ...CREDENTIALS, AWS_SESSION_TOKEN: 'token-of-the-session' }
const counted = (rows: number) => ({ status: 0, stdout: `${rows}\n`, stderr: '' })

const floorplanAt = (endpoint: string, variables: NodeJS.ProcessEnv, ...args: string[]) =>
  run(FLOORPLAN, args, { env: environmentFor(endpoint, variables) })

test('a private bucket gives the rows that the disk does, by keys or by a profile', async (t) => {
  const endpoint = await startS3(t, FILES)
  const fromDisk = await floorplan('export', fixture('hive/trips'))
  assert.deepEqual(await floorplanAt(endpoint, CREDENTIALS, 'export', 's3://lake/trips'), fromDisk)

  const profile = `[profile work]\nregion = eu-north-1\naws_access_key_id = ${ACCESS_KEY}\naws_secret_access_key = ${SECRET_KEY}`
  const variables = { AWS_PROFILE: 'work', AWS_CONFIG_FILE: await temporaryFile(t, profile, 'config') }
  const front = await frontOf(t, endpoint)
  const paths = [`s3://lake/it's (a) b+c/${ODD_KEY}`, 's3://lake/trips-*/*.parquet']
  assert.deepEqual(await floorplanAt(front.endpoint, variables, 'count', ...paths), counted(2000))
  assert.deepEqual(await floorplanAt(front.endpoint, variables, 'count', "s3://lake/it's (a) b+c/"), counted(1000))
  assert.ok(front.requests.every(({ headers }) => headers.authorization?.includes('/eu-north-1/s3/')))
})

test('a signed listing is read to its last page', async (t) => {
  const markers = Object.fromEntries(Array.from({ length: 1100 }, (_, i) => [`lake/t/.marker-${i}`, '']))
  const endpoint = await startS3(t, { ...markers, 'lake/t/z.parquet': trips })
  assert.deepEqual(await floorplanAt(endpoint, CREDENTIALS, 'count', 's3://lake/t/'), counted(1000))
})

test('a public bucket needs no credentials', async (t) => {
  const endpoint = await startS3(t, FILES, { isPublic: true })
  assert.deepEqual(await floorplanAt(endpoint, {}, 'count', 's3://lake/trips'), counted(80))
})

test('a bucket is followed to its region', async (t) => {
  const { endpoint } = await frontOf(
    t,
    await startS3(t, FILES),
    (exchange) =>
      !exchange.request.headers.authorization?.includes('/eu-west-1/') &&
      sendS3Error(exchange, 301, 'PermanentRedirect', { 'x-amz-bucket-region': 'eu-west-1' }),
  )
  assert.deepEqual(await floorplanAt(endpoint, CREDENTIALS, 'count', 's3://lake/trips'), counted(80))
})

test('each refusal has a message of its own, which quotes no credential', async (t) => {
  const server = await startS3(t, FILES)
  const wrongRegion = { 'x-amz-bucket-region': 'eu-west-1' }
  const refusals: [NodeJS.ProcessEnv, (exchange: Exchange) => unknown, RegExp][] = [
    [{}, (exchange) => sendS3Error(exchange, 403, 'AccessDenied'), /no AWS credentials were found/],
    [{}, () => false, /no AWS credentials were found/],
    [{ ...CREDENTIALS, AWS_SECRET_ACCESS_KEY: 'other' }, () => false, /secret key does not belong/],
    [{ ...CREDENTIALS, AWS_ACCESS_KEY_ID: 'other' }, () => false, /does not know the access key/],
    [SESSION, (exchange) => sendS3Error(exchange, 400, 'ExpiredToken'), /session token has expired/],
    [SESSION, (exchange) => sendS3Error(exchange, 403, 'AccessDenied'), /listing is denied.*s3:ListBucket/],
    [
      SESSION,
      (exchange) => sendS3Error(exchange, 400, 'AuthorizationHeaderMalformed', wrongRegion),
      /region eu-west-1/,
    ],
  ]
  for (const [variables, answers, message] of refusals) {
    const { endpoint } = await frontOf(t, server, answers)
    const { status, stdout, stderr } = await floorplanAt(endpoint, variables, 'check', 's3://lake/trips')
    assert.deepEqual([status, stdout], [2, ''])
    assert.match(stderr, message)
    for (const secret of Object.values(SESSION)) assert.ok(!stderr.includes(secret), stderr)
  }
})

test('a key needs no right to list, and a prefix no right beyond itself', async (t) => {
  const server = await startS3(t, FILES)
  const noListing = await frontOf(
    t,
    server,
    (exchange) => isListing(exchange) && sendS3Error(exchange, 403, 'AccessDenied'),
  )
  assert.deepEqual(
    await floorplanAt(noListing.endpoint, CREDENTIALS, 'count', 's3://lake/trips-private/x.parquet'),
    counted(1000),
  )
  const onlyPrefix = await frontOf(
    t,
    server,
    (exchange) => !/trips(\/|%2F)/.test(exchange.request.url!) && sendS3Error(exchange, 403, 'AccessDenied'),
  )
  assert.deepEqual(await floorplanAt(onlyPrefix.endpoint, CREDENTIALS, 'count', 's3://lake/trips'), counted(80))
})

test('a signature does not follow a redirect to another host', async (t) => {
  const other = await host(t, (exchange) => sendRange(exchange, trips))
  const { url } = await host(t, ({ response }) => response.writeHead(307, { location: other.url.href }).end())
  assert.deepEqual(await floorplanAt(url.origin, SESSION, 'count', 's3://lake/a.parquet'), counted(1000))
  assert.doesNotMatch(JSON.stringify(other.requests.map(({ headers }) => headers)), /authorization|x-amz/)
})

test('the viewer is served the prefix, and neither a credential nor another key', async (t) => {
  let isExpired = false
  const front = await frontOf(
    t,
    await startS3(t, FILES),
    (exchange) => isExpired && sendS3Error(exchange, 400, 'ExpiredToken'),
  )
  const address = await startViewer(t, ['s3://lake/trips'], { env: environmentFor(front.endpoint, SESSION) })
  const config = await (await fetch(`${address}host.json`)).text()
  for (const secret of [...Object.values(SESSION), front.endpoint]) assert.ok(!config.includes(secret))
  const { isRemote, files } = (JSON.parse(config) as HostConfig).open!
  const part = address + files.find(({ path }) => path.endsWith('part-10.parquet'))!.url
  const response = await fetch(part, { headers: { range: 'bytes=0-3' } })
  assert.deepEqual([isRemote, response.status, await response.text()], [true, 206, 'PAR1'])
  assert.doesNotMatch([...response.headers.keys()].join(), /amz/)

  const before = front.requests.length
  for (const path of [
    '..%2Ftrips-private%2Fx.parquet',
    '-private%2Fx.parquet',
    '%2Flake%2Ftrips-private%2Fx.parquet',
    '',
  ]) {
    assert.equal((await fetch(`${address}data/${path}`)).status, 404)
  }
  assert.equal(front.requests.length, before)

  isExpired = true
  assert.match(await (await fetch(part)).text(), /session token has expired/)
})

test('HF_TOKEN opens a private dataset, and goes to no other host', async (t) => {
  const { endpoint, downloads } = await startHub(t, filesOf(fixture('hive/trips'), 'data/'), { isPrivate: true })
  const other = await host(t, (exchange) => sendRange(exchange, trips))
  const [address, token] = ['hf://datasets/owner/trips/data', { HF_TOKEN: `${HUB_TOKEN}\n` }]
  assert.deepEqual(await floorplanAt(endpoint, token, 'count', address), counted(80))
  assert.deepEqual(
    await floorplanAt(endpoint, token, 'count', `${endpoint}/datasets/owner/trips/tree/main/data`),
    counted(80),
  )
  assert.deepEqual(await floorplanAt(endpoint, token, 'count', other.url.href), counted(1000))
  assert.ok([...downloads, ...other.requests].every(({ headers }) => !headers.authorization))

  const { status, stderr } = await floorplanAt(endpoint, {}, 'count', address)
  assert.equal(status, 2)
  assert.match(stderr, /private or does not exist.*HF_TOKEN/s)
})
