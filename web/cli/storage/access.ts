import { describeAddress, type Remote } from 'parquet-floorplan'

const HUB = 'https://huggingface.co'

/** An address with the credentials that the environment holds for its host. */
export async function withAccess(url: string): Promise<Remote> {
  // The SDK takes longer to load than most commands take to run.
  if (/^s3a?:/i.test(url)) return { url, ...(await import('./aws.ts')).AWS_ACCESS }
  const endpoint = process.env.HF_ENDPOINT || undefined
  const token = process.env.HF_TOKEN?.trim()
  const originOf = (url: string) => describeAddress({ url, endpoint }).origin
  const isOnHub = token && originOf(url) === originOf(endpoint ?? HUB)
  return { url, endpoint, headers: isOnHub ? { authorization: `Bearer ${token}` } : undefined }
}
