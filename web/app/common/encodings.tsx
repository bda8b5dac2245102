import { plural } from '../ui/format.ts'

/** What the values are encoded in: RLE is mostly that of the levels, and PLAIN that of a dictionary's own page. */
function mainEncodings(encodings: string[]): string {
  const ofValues = encodings.filter((encoding) => encoding !== 'RLE' && encoding !== 'BIT_PACKED')
  if (ofValues.some((encoding) => encoding.endsWith('DICTIONARY'))) return 'dictionary'
  return (ofValues.length > 0 ? ofValues : encodings).join(', ').toLowerCase().replaceAll('_', ' ')
}

/** The encodings of a chunk or a column, in a list's narrow cell. */
export const encodingsText = (encodings: string[], hasFallenBack: boolean) =>
  hasFallenBack ? (
    <span class="tag tone-caution" title={`The dictionary filled up. ${encodings.join(', ')}`}>
      fell back
    </span>
  ) : (
    <span title={encodings.join(', ')}>{mainEncodings(encodings)}</span>
  )

export const fallbacksText = (count: number) =>
  count > 0 && <span class="tag tone-caution">fell back in {plural(count, 'row group')}</span>
