import assert from 'node:assert/strict'
import { test, type TestContext } from 'node:test'
import { writtenByDuckdb } from '../support/duckdb.ts'
import { temporaryFolder } from '../support/fixtures.ts'
import { opened, openFixture } from '../support/tables.ts'
import { blob, classLabel, JPEG, PNG, REPLY, WAV, withMetadata, writeValues, writeZoned } from '../support/values.ts'

const pixels = { width: 24, height: 16 }

const openBytes = async (t: TestContext, bytes: Promise<Buffer>) => opened(t, new Blob([new Uint8Array(await bytes)]))

test('columns say what their values are', async (t) => {
  const { columns } = await openBytes(t, writeValues(t))
  assert.deepEqual(
    columns.map(({ depicts }) => depicts),
    [undefined, 'bytes', 'bytes', 'bytes', 'conversation', 'embedding', 'shape', undefined, 'labels'],
  )
  assert.deepEqual(
    columns.flatMap(({ name, index }) => (index ? name : [])),
    ['id'],
  )
  assert.deepEqual(columns[7].labels, ['cat', 'dog'])
  assert.deepEqual(columns[1].fields, [
    { path: 'bytes', depth: 1, type: 'binary', kind: 'binary', depicts: 'bytes' },
    { path: 'path', depth: 1, type: 'string', kind: 'text' },
  ])
  assert.equal((await openBytes(t, writeZoned(t))).columns[1].zone, 'America/New_York')
})

test('a folder has labels only if its files agree on them', async (t) => {
  const part = (...names: string[]) =>
    withMetadata(t, 'SELECT 0 AS label', { huggingface: { info: { features: { label: classLabel(...names) } } } })
  const labelsBeside = async (other: Buffer) =>
    (await opened(t, await temporaryFolder(t, { 'a.parquet': await part('no', 'yes'), 'b.parquet': other }))).columns[0]
      .labels
  assert.deepEqual(await labelsBeside(await part('no', 'yes')), ['no', 'yes'])
  assert.equal(await labelsBeside(await part('yes', 'no')), undefined)
  assert.equal(await labelsBeside(await writtenByDuckdb(t, 'SELECT 0 AS label')), undefined)
})

test('attachments are found at any depth, and come with their bytes on request', async (t) => {
  const table = await openBytes(t, writeValues(t))
  const [album] = await table.depict([0], 'album', { bytesOf: 'image/jpeg' })
  assert.deepEqual(album, {
    count: 2,
    caption: '1',
    attachments: [
      { path: '[0].scans[0]', size: PNG.length, format: 'PNG', extension: 'png', mediaType: 'image/png', pixels },
      {
        path: '[0].scans[1]',
        size: JPEG.length,
        format: 'JPEG',
        extension: 'jpg',
        mediaType: 'image/jpeg',
        pixels,
        bytes: new Uint8Array(JPEG),
      },
    ],
  })
  const files = await table.depict([2, 0, 1, 0], 'file')
  assert.deepEqual(
    files.map((file) => file?.attachments[0].extension),
    [undefined, 'wav', 'bin', 'wav'],
  )
  assert.equal(files[1]?.attachments[0].size, WAV.length)
  assert.equal((await table.depict([0], 'album', { limit: 1 }))[0]?.attachments.length, 1)
  assert.deepEqual(await table.depict([2], { column: 1, path: 'bytes' }), [null])
  await assert.rejects(table.depict([3], 'file'), { code: 'bad-query' })
})

test('a kind of file is known by its first bytes, and text is none', async (t) => {
  const padded = (head: string, size = 64) => Buffer.from(head.padEnd(size, '\0'), 'latin1')
  // At 128 kbit/s and 44.1 kHz, a frame has 417 bytes.
  const frame = padded('\xff\xfb\x90\x00', 417)
  const samples: [Buffer, string | undefined][] = [
    [padded('fLaC'), 'flac'],
    [padded('OggS'), 'ogg'],
    [padded('ID3\x04'), 'mp3'],
    [Buffer.concat([frame, frame]), 'mp3'],
    [padded('\xff\xfb\x90\x00', 900), 'bin'],
    [padded('\0\0\0\x20ftypisom'), 'mp4'],
    [padded('\0\0\0\x20ftypM4A '), 'm4a'],
    [padded('\0\0\0\x20ftypavif'), 'avif'],
    [padded('\x1a\x45\xdf\xa3\x9f\x42\x82\x84webm'), 'webm'],
    [padded('II*'), 'tif'],
    [padded('PK\x03\x04'), 'zip'],
    [Buffer.from('%PDF-1.4 with nothing in it but ASCII'), 'pdf'],
    [Buffer.from('GIF89a is a format, and this is a sentence about it'), undefined],
    [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'), undefined],
    [padded('\xff\xd8\xff', 16), undefined],
  ]
  const table = await openBytes(
    t,
    writtenByDuckdb(t, `SELECT unnest([${samples.map(([bytes]) => blob(bytes)).join()}])`),
  )
  assert.deepEqual(
    (await table.depict([...samples.keys()], 0)).map((cell) => cell?.attachments[0].extension),
    samples.map(([, extension]) => extension),
  )
})

test("a picture's size comes from its header", async (t) => {
  const pictures = await (await openFixture(t, 'pictures/pyarrow.parquet')).depict([0, 1, 2, 3], 'raw')
  assert.deepEqual(
    pictures.map((cell) => cell?.attachments[0].pixels),
    [pixels, pixels, pixels, pixels],
  )
  const [cut] = await (await openBytes(t, writtenByDuckdb(t, `SELECT ${blob(JPEG.subarray(0, 40))}`))).depict([0], 0)
  assert.deepEqual([cut?.attachments[0].format, cut?.attachments[0].pixels], ['JPEG', undefined])
})

test('conversations, embeddings, shapes and lists of labels are depicted', async (t) => {
  const table = await openBytes(t, writeValues(t))
  const first = async (column: string, preview?: number) => (await table.depict([0], column, { preview }))[0]
  assert.deepEqual((await first('chat'))?.turns, [
    { role: 'user', content: 'Question 0' },
    { role: 'assistant', content: REPLY },
  ])
  assert.equal((await first('chat', 10))?.turns?.[1].content, 'Two things…')

  const [long, short] = await table.depict([0, 2], 'embedding')
  assert.deepEqual(
    [long?.count, long?.samples?.length, long?.samples?.[0], short],
    [768, 96, Math.fround(Math.sin(5)), null],
  )
  assert.deepEqual((await first('shape'))?.strokes, [{ isRing: true, points: [0, 750, 1000, 750, 1000, 250, 0, 750] }])
  assert.deepEqual((await first('tags'))?.labels, ['1 PER', '0 O', '7'])
})

test("a turn's parts and other fields are not lost", async (t) => {
  const parts = `[{text: 'What is this?', image: NULL}, {text: NULL, image: ${blob(PNG)}}]`
  const table = await openBytes(
    t,
    writtenByDuckdb(t, `SELECT [{role: 'user', content: ${parts}, name: 'Bo', id: NULL::INT}]`),
  )
  const [chat] = await table.depict([0], 0)
  assert.match(chat?.turns?.[0].content ?? '', /^What is this\?\n/)
  assert.equal(chat?.turns?.[0].more, 'name: Bo')
  assert.deepEqual(
    chat.attachments.map(({ path }) => path),
    ['[0].content[1].image'],
  )
})
