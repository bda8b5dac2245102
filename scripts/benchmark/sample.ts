/** One timing. `failed` is `none` where an engine has no such job. */
export interface Sample {
  ms?: number
  answer?: string
  peakBytes?: number
  failed?: 'none' | 'fails' | 'timeout'
}

export async function timed(job: () => Promise<string | number>): Promise<Sample> {
  const began = performance.now()
  const answer = String(await job())
  return { ms: performance.now() - began, answer }
}

export type Sampler = () => Promise<Sample>

/** Samples in turns, so that a change in the machine's load falls on all alike. */
export async function medians(samplers: Sampler[], runs: number): Promise<Sample[]> {
  const samples = samplers.map((): Sample[] => [])
  for (let run = 0; run < runs; run++) {
    for (const [i, sample] of samplers.entries()) {
      if (!samples[i].at(-1)?.failed) samples[i].push(await sample().catch(failure))
    }
  }
  return samples.map((taken) => taken.find(({ failed }) => failed) ?? summary(taken))
}

function failure(error: Error): Sample {
  console.error(`  ${error.message.split('\n')[0].slice(0, 200)}`)
  return { failed: error.name === 'TimeoutError' ? 'timeout' : 'fails' }
}

function summary(samples: Sample[]): Sample {
  return {
    ms: samples.map(({ ms = NaN }) => ms).sort((a, b) => a - b)[samples.length >> 1],
    answer: [...new Set(samples.map(({ answer }) => answer))].join(' / '),
    peakBytes: Math.max(...samples.map(({ peakBytes = 0 }) => peakBytes)),
  }
}

export const timeText = ({ failed, ms = NaN }: Sample) => failed ?? ms.toFixed(ms < 20 ? 1 : 0)
export const memoryText = ({ peakBytes }: Sample = {}) => (peakBytes ? (peakBytes / 1e6).toFixed(0) : '-')

/** Rows of a Markdown table, printed as they come. */
export function printRow(name: string, cells: string[]): void {
  console.log(`| ${[name.padEnd(24), ...cells.map((cell) => cell.padStart(12))].join(' | ')} |`)
}

export function printHeading(name: string, headings: string[]): void {
  console.log()
  printRow(name, headings)
  printRow('-'.repeat(24), Array<string>(headings.length).fill(`${'-'.repeat(11)}:`))
}
