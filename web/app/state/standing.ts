import { computed } from '@preact/signals'
import { plural } from '../ui/format.ts'
import type { IconName } from '../ui/Icon.tsx'
import { isDamage, isDamageFinding } from './causes.ts'
import { opened } from './document.ts'
import { check, checkProgress, findings } from './health.ts'

interface Standing {
  tone: 'damage' | 'caution' | 'good' | 'plain'
  icon: IconName
  label: string
}

export const isDamaged = computed(() => findings.value.some(isDamageFinding) || isDamage(opened.value?.met?.code))

/** The file's health in a word or two. Only checksums can make it "Verified". */
export const standing = computed((): Standing => {
  if (isDamaged.value) return { tone: 'damage', icon: 'alert', label: 'Damaged' }
  if (opened.value?.table.neededKeys.length) return { tone: 'caution', icon: 'lock', label: 'Needs keys' }
  if (check.value?.cancel) {
    const { done = 0, total = 0 } = checkProgress.value ?? {}
    return { tone: 'plain', icon: 'info', label: `Checking ${Math.floor((100 * done) / (total || 1))}%` }
  }
  if (findings.value.some(({ severity }) => severity === 'error'))
    return { tone: 'caution', icon: 'alert', label: 'Read in part' }
  const warnings = findings.value.filter(({ severity }) => severity === 'warning').length
  if (warnings > 0) return { tone: 'caution', icon: 'alert', label: plural(warnings, 'warning') }
  const report = check.value?.report
  if (!report) return { tone: 'plain', icon: 'info', label: 'Not checked' }
  return { tone: 'good', icon: 'check', label: report.checksums === 'all' ? 'Verified' : 'Decodes' }
})
